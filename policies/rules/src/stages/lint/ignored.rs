//! Settings that the API server stores and the node then passes over.

use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::pod::{ContainerRef, resources};
use crate::model::versions::{Gate, VersionChange};
use crate::model::{Denial, Example, Finding, Rule, Sink, Source, Warning};

pub(crate) static FIELD_IGNORED: Rule = Rule {
    id: "field-ignored",
    source: Source::Kubelet,
    summary: "The API server keeps a field that this kubelet's version or gates leave without effect.",
    help: "
        The API server and each kubelet have their own versions and feature gates. When the server keeps a new field and
        the kubelet's gate is off, the pod starts as if the field had not been written. This is common during an
        upgrade, when the control plane is ahead. Select nodes that have the gate on.
    ",
    example: Example::pod(
        "
        hostnameOverride: web.example.com
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        {apiVersion: podfate.dev/v1alpha1, kind: ControlPlane, metadata: {name: cluster}, spec: {version: v1.35.0}}
        ---
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status:
          nodeInfo: {kubeletVersion: v1.34.3}  # wrong
          nodeInfo: {kubeletVersion: v1.35.0}  # right
        "),
    upstream: Some("kubernetes/pkg/features/kube_features.go: defaultVersionedKubernetesFeatureGates"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static SIDECAR_HOST_PORT: Rule = Rule {
    id: "init-host-port-ignored",
    source: Source::Kubelet,
    summary: "A sidecar's hostPort is never mapped, because the sandbox gets only regular containers' ports.",
    help: "
        The kubelet asks the runtime to map the host ports of regular containers only. A sidecar's `hostPort` is
        accepted and even reserved, but nothing answers on it. The containers of a pod share one network, so declare the
        port on a regular container.
    ",
    example: Example::pod(
        "
        initContainers:
          - name: proxy
            image: proxy
            restartPolicy: Always
            ports: [{containerPort: 80, hostPort: 80}]  # wrong
        containers:
          - name: app
            image: app
            ports: [{containerPort: 80, hostPort: 80}]  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kuberuntime/kuberuntime_sandbox.go: generatePodSandboxConfig"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static PRIVILEGED: Rule = Rule {
    id: "privileged-overrides-profile",
    source: Source::Runtime,
    summary: "A privileged container runs without the seccomp profile that it names.",
    help: "
        The runtime applies no seccomp profile to a privileged container, even one that the container names. The
        manifest reads as confined, and the container is not. Replace `privileged` with the capabilities that it needs,
        or remove the profile.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            securityContext:
              seccompProfile: {type: RuntimeDefault}
              privileged: true  # wrong
              capabilities: {add: [NET_ADMIN]}  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/sputil/seccomp_linux.go: GenerateSeccompSpecOpts"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext, sink: &mut Sink) {
    let kubelet = &context.node.machine.kubelet;
    for (gate, field) in gated_fields(context) {
        if !kubelet.enables(gate) {
            let message =
                format!("kubelet {} ignores this field: it does not have {} on", kubelet.version, gate.name());
            let finding = FIELD_IGNORED.warning(field, message);
            let finding = finding.consequence("The pod runs as if the field had not been written.");
            sink.push(finding.fix(format!("Select nodes whose kubelet has {} on.", gate.name())));
        }
    }
    for container in context.pod.containers() {
        sink.extend(sidecar_host_port(context, container));
        sink.extend(overridden_profile(context, container));
    }
}

/// The fields that the pod sets, and that a kubelet without their gate neither reads nor refuses.
fn gated_fields(context: &NodeContext) -> Vec<(Gate, FieldPath)> {
    let (pod, mut fields) = (context.pod, Vec::new());
    if pod.spec.hostname_override.is_some() {
        fields.push((Gate::HostnameOverride, path!(spec.hostnameOverride)));
    }
    if resources::sets_pod_level(&pod.spec.resources)
        && !context.node.kubelet.has(VersionChange::PodLevelResourcesAreChecked)
    {
        fields.push((Gate::PodLevelResources, path!(spec.resources)));
    }
    for container in pod.containers() {
        if !container.restart_policy_rules.items().is_empty() {
            fields.push((Gate::ContainerRestartRules, path!(container.path(), restartPolicyRules)));
        }
        for (index, variable) in container.env.items().iter().enumerate() {
            if variable.value_from.as_ref().is_some_and(|source| source.file_key_ref.is_some()) {
                fields.push((Gate::EnvFiles, path!(container.path(), env[index].valueFrom.fileKeyRef)));
            }
        }
        if container.lifecycle.as_ref().is_some_and(|hooks| hooks.stop_signal.is_some()) {
            fields.push((Gate::ContainerStopSignals, path!(container.path(), lifecycle.stopSignal)));
        }
    }
    fields
}

fn sidecar_host_port(context: &NodeContext, container: ContainerRef) -> Option<Finding> {
    if !container.is_sidecar() || context.pod.spec.host_network.on() {
        return None;
    }
    let index = container.ports.items().iter().position(|port| port.host_port.is_some_and(|number| number > 0))?;
    let field = path!(container.path(), ports[index].hostPort);
    let finding = SIDECAR_HOST_PORT.warning(field, "a sidecar's hostPort is not mapped");
    Some(
        finding
            .consequence("Nothing answers on that port of the node.")
            .fix("Declare the port on a regular container."),
    )
}

fn overridden_profile(context: &NodeContext, container: ContainerRef) -> Option<Finding> {
    let security = container.security_context.as_ref()?;
    let profile = security.seccomp_profile.as_ref()?;
    if !security.privileged.on() || context.node.is_windows() || profile.type_ == "Unconfined" {
        return None;
    }
    let field = path!(container.path(), securityContext.seccompProfile);
    let finding = PRIVILEGED.warning(field, "a privileged container runs unconfined by seccomp");
    Some(finding.fix("Remove privileged and add only the capabilities that it needs, or remove the profile."))
}
