//! The runtime handler that a RuntimeClass names, and what only newer runtimes have.

use super::wording::{STAYS_CREATING, without_sandbox};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{Machine, NodeContext, Support};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static NOT_CONFIGURED: Rule = Rule {
    id: "runtime-handler-missing",
    source: Source::Runtime,
    summary: "The node lists its runtime handlers, and the one that the pod's RuntimeClass names is not among them.",
    help: "
        A RuntimeClass only names a handler. Nobody checks that a node has it, and the scheduler knows nothing of it
        unless the class has a `scheduling.nodeSelector`. On a node without it the pod stays in ContainerCreating.
        Configure the handler there, or keep the class to the nodes that have it.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec: {runtimeClassName: gvisor, containers: [{name: app, image: app}]}
        ---
        {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: gvisor}, handler: runsc}
        ",
    )
    .on_pool(
        "
        node:
          status:
            runtimeHandlers:
              - {name: runc}
              - {name: runsc}  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/config/config.go: GetSandboxRuntime"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static NO_IMAGE_VOLUMES: Rule = Rule {
    id: "image-volume-unsupported",
    source: Source::Runtime,
    summary: "A container mounts an image volume, and the node's runtime is too old to have them.",
    help: "
        Image volumes need containerd 2.1 or CRI-O 1.31. The kubelet does not ask the runtime, and an older one sees a
        mount without a source. The container waits with CreateContainerError. Upgrade the runtime, or copy the files
        into an emptyDir from an init container.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app, volumeMounts: [{name: model, mountPath: /model}]}]
        volumes: [{name: model, image: {reference: 'example.com/model:1'}}]
        ",
    )
    .on_pool(
        "
        node:
          status:
            nodeInfo:
              kubeletVersion: v1.35.0
              containerRuntimeVersion: containerd://1.7.28  # wrong
              containerRuntimeVersion: containerd://2.1.4  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/server/container_image_mount.go: mutateImageMount"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) static NOT_JUDGED: Rule = Rule {
    id: "runtime-not-judged",
    source: Source::Podfate,
    summary: "The pod's runtime handler is not runc or crun, so only the runtime rules that hold for any handler ran.",
    help: "
        Another handler may bring a kernel, files or an image format of its own. podfate still finds a missing handler,
        a command that names no program, a group without a user and a memory limit that nothing runs in. It does not
        judge the image's platform and files, users, mounts, the environment, sysctl values or the CPU limit.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec: {runtimeClassName: special, containers: [{name: app, image: app}]}
        ---
        {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: special}, handler: runsc}  # wrong
        {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: special}, handler: crun}  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn not_judged(context: &NodeContext) -> Finding {
    let (whose, fix) = match context.cluster.handler(context.pod) {
        Some(handler) => (format!("the runtime handler {}", quote(handler)), "Try the pod on such a node."),
        None => ("a RuntimeClass that was not given".into(), "Give the RuntimeClass with --cluster, or try the pod."),
    };
    let message = format!("not checked for {whose}: image platform and files, users, mounts, sysctl values, CPU limit");
    NOT_JUDGED.note(path!(spec.runtimeClassName), message).fix(fix)
}

/// Whether the pod's processes run on the node's own Linux kernel. Other handlers have their own files and rules.
pub(super) fn starts_plain_processes(context: &NodeContext) -> bool {
    !context.node.is_windows() && matches!(context.cluster.handler(context.pod), Some("" | "runc" | "crun"))
}

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    if let Some(name) = context.cluster.handler(context.pod).filter(|name| !name.is_empty())
        && lacks(&context.node, name)
    {
        let error =
            NOT_CONFIGURED.error(path!(spec.runtimeClassName), format!("no runtime for {} is configured", quote(name)));
        let fix = "Configure the handler on these nodes, or give the RuntimeClass a scheduling.nodeSelector.";
        findings.push(without_sandbox(error).consequence(STAYS_CREATING).fix(fix));
    }
    for (index, _) in context.pod.used_volumes().filter(|(_, volume)| volume.image.is_some()) {
        findings.extend(check_image_volume(&context.node, index));
    }
}

fn lacks(machine: &Machine, handler: &str) -> bool {
    let configured = machine.facts.runtime.as_ref().map_or(&[][..], |runtime| &runtime.configured_handlers);
    machine.handler_support(Some(handler), |_| None) == Support::NoSuchHandler
        || !(configured.is_empty() || configured.iter().any(|name| name == handler))
}

fn check_image_volume(machine: &Machine, index: usize) -> Option<Finding> {
    let (name, version) = machine.runtime();
    let (first, message) = match name {
        "containerd" => ([2, 1], "failed to mkdir \"\": mkdir : no such file or directory"),
        "cri-o" => ([1, 31], "mount.HostPath is empty"),
        _ => return None,
    };
    if version.len() < 2 || version[..] >= first[..] || !machine.kubelet.enables(Gate::ImageVolume) {
        return None;
    }
    let error = NO_IMAGE_VOLUMES.error(path!(spec.volumes[index].image), message).reason("CreateContainerError");
    let error = error.consequence(format!("This {name} has no image volumes, so the container is never created."));
    Some(error.fix(format!("Use nodes with {name} {}.{} or later.", first[0], first[1])))
}
