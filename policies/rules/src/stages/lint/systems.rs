//! Pods that run on a system that they were not written for.

use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::cluster::nodes::facts;
use crate::model::pod::Pod;
use crate::model::pod::placement::{names_windows, selects_by_os};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Sink, Source, Warning};

pub(crate) static HOST_PROCESS: Rule = Rule {
    id: "host-process-ignored",
    source: Source::Kubelet,
    summary: "A HostProcess pod runs as an ordinary one: the node is Linux, or its old kubelet loses the flag.",
    help: "
        `hostProcess` gives a Windows container access to its host. A Linux kubelet passes over it, and so does a
        kubelet older than 1.25 when only the containers set it. Select Windows nodes, and set it in the pod's own
        security context.
    ",
    example: Example::pod(
        "
        hostNetwork: true
        securityContext: {windowsOptions: {hostProcess: true}}
        nodeSelector: {kubernetes.io/os: windows}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        "),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/kuberuntime_sandbox.go: generatePodSandboxWindowsConfig"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static LINUX_ONLY: Rule = Rule {
    id: "linux-setting-ignored",
    source: Source::Kubelet,
    summary: "A pod meant for Windows has a setting that only Linux honours.",
    help: "
        User and group IDs, capabilities, seccomp and the like mean nothing on Windows, and its kubelet passes over
        them. The pod starts without the limits that it seems to have. Remove them. With `spec.os` set, the API server
        refuses such fields.
    ",
    example: Example::pod(
        "
        nodeSelector: {kubernetes.io/os: windows}
        securityContext: {runAsUser: 1000}  # wrong
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some(
        "kubernetes/pkg/kubelet/kuberuntime/kuberuntime_container_windows.go: generateWindowsContainerConfig",
    ),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static HOST_NETWORK: Rule = Rule {
    id: "windows-host-network-ignored",
    source: Source::Runtime,
    summary: "On Windows, only a HostProcess pod gets the node's network.",
    help: "
        The runtime gives every ordinary Windows pod a network of its own, whatever `hostNetwork` says. The pod starts,
        but does not listen on the node's address. Make it a HostProcess pod, or use `hostPort`.
    ",
    example: Example::pod(
        "
        nodeSelector: {kubernetes.io/os: windows}
        hostNetwork: true  # wrong
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("containerd/internal/cri/server/helpers.go: hostNetwork"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static UNSPECIFIED: Rule = Rule {
    id: "os-unspecified",
    source: Source::Podfate,
    summary: "The workload names no operating system and can land on Windows.",
    help: "
        The scheduler does not look at images. In a cluster with both systems, a pod that selects neither can land on a
        node that cannot pull its image. On a Windows pool it is unknown until its images have been read. Taint the
        Windows nodes, or add a `kubernetes.io/os` node selector.
    ",
    example: Example::pod(
        "
        nodeSelector: {kubernetes.io/os: linux}  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: n2, labels: {kubernetes.io/os: windows}}}
        "),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

fn names_an_os(pod: &Pod) -> bool {
    pod.spec.os.is_some() || selects_by_os(pod) || names_windows(pod)
}

/// Finds a pod that may land on Windows without asking to.
///
/// `reaches_linux` if the pod can land on Linux nodes too. Whoever names a node has chosen its system.
pub(super) fn check_unspecified(context: &NodeContext, reaches_linux: bool) -> Option<Finding> {
    let pod = context.pod;
    if !context.node.is_windows() || names_an_os(pod) || pod.spec.node_name.given().is_some() {
        return None;
    }
    let is_known = |container| {
        context.cluster.image_facts(pod, container).is_some()
            || context.image_on_node(pod.image_of(container)).is_some()
    };
    let finding = if pod.containers().all(is_known) {
        let message = reaches_linux.then_some("the workload names no OS and can land on Linux or Windows nodes")?;
        UNSPECIFIED
            .note(path!(spec.nodeSelector), message)
            .fix("Taint the Windows nodes, or add a kubernetes.io/os nodeSelector.")
    } else {
        let message = "the workload names no OS, and nothing says that its images are for Windows";
        UNSPECIFIED.unknown(&facts::IMAGE_PLATFORMS, path!(spec.nodeSelector), message)
    };
    Some(finding.consequence("An image built for one system cannot be pulled on the other."))
}

pub(super) fn check(context: &NodeContext, sink: &mut Sink) {
    let pod = context.pod;
    sink.extend(lost_host_process(context));
    // A pod that names no OS gets one piece of advice instead, and one that names Linux is rejected.
    if !context.node.is_windows() || !names_an_os(pod) || pod.os_name() == Some("linux") {
        return;
    }
    if pod.spec.host_network.on() && pod.host_process_field().is_none() {
        let message = "on Windows, hostNetwork has no effect without HostProcess";
        let finding = HOST_NETWORK.warning(path!(spec.hostNetwork), message);
        let finding = finding.consequence("The pod gets a network of its own.");
        sink.push(finding.fix("Make it a HostProcess pod, or use hostPort."));
    }
    // With spec.os the API server has refused these.
    if pod.spec.os.is_some() {
        return;
    }
    for field in pod.linux_only_fields() {
        let name = field.name();
        // Those two have rules of their own.
        if name != "hostUsers" && name != "sysctls" {
            let finding = LINUX_ONLY.warning(field, format!("a Windows node ignores `{name}`"));
            sink.push(finding.fix("Remove it. Setting spec.os makes the API server catch such fields."));
        }
    }
}

fn lost_host_process(context: &NodeContext) -> Option<Finding> {
    let (pod, node) = (context.pod, context.node);
    let field = pod.host_process_field()?;
    if !node.is_windows() && pod.spec.os.is_none() {
        let finding = HOST_PROCESS.warning(field, "a Linux kubelet ignores hostProcess");
        let finding = finding.consequence("The pod runs as an ordinary one on the host's network.");
        return Some(finding.fix("Add the nodeSelector kubernetes.io/os: windows."));
    }
    if node.is_windows()
        && pod.windows_options().is_none()
        && !node.kubelet.has(VersionChange::HostProcessFromContainers)
    {
        let version = node.kubelet.version;
        let message = format!("kubelet {version} leaves hostProcess out of the sandbox when only containers set it");
        let finding =
            HOST_PROCESS.warning(field, message).consequence("The containers start as ordinary ones, or fail.");
        return Some(finding.fix("Set hostProcess in the pod's securityContext.windowsOptions too."));
    }
    None
}
