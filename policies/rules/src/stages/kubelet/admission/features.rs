//! Features that the API server let through and this kubelet does not have.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::placement::features::{Need, needs};
use crate::model::pod::resources;
use crate::model::versions::{Gate, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static SIDECAR: Rule = Rule {
    id: "sidecar-forbidden",
    source: Source::Kubelet,
    summary: "The pod has a sidecar, and the kubelet's SidecarContainers gate is off.",
    help: "
        An init container with `restartPolicy: Always` is a sidecar. A kubelet whose SidecarContainers gate is off fails
        the pod with the reason InitContainerRestartPolicyForbidden. From 1.33 the gate is always on. Turn it on, or
        make the sidecar a regular container.
    ",
    example: Example::pod(
        "
        initContainers: [{name: proxy, image: proxy, restartPolicy: Always}]
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.32.9}}}
        kubelet: {featureGates: {SidecarContainers: false}}  # wrong
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: predicateAdmitHandler.Admit"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static POD_LEVEL: Rule = Rule {
    id: "pod-level-resources-unsupported",
    source: Source::Kubelet,
    summary: "The pod sets spec.resources, and the node is Windows or its PodLevelResources gate is off.",
    help: "
        `spec.resources` gives the whole pod one budget. From 1.34 a kubelet that cannot apply it fails the pod with the
        reason PodLevelResourcesNotSupported. Set resources on the containers, or select Linux nodes that have the gate
        on.
    ",
    example: Example::pod(
        "
        resources: {limits: {memory: 1Gi}}
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        node: {status: {nodeInfo: {kubeletVersion: v1.34.3}}}
        kubelet: {featureGates: {PodLevelResources: false}}  # wrong
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/features_linux.go: isPodLevelResourcesSupported"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(crate) static UNDECLARED: Rule = Rule {
    id: "feature-undeclared",
    source: Source::Kubelet,
    summary: "The pod needs a feature that the node does not declare.",
    help: "
        Newer kubelets list some of their features in the Node's `status.declaredFeatures`. The scheduler keeps a pod
        from nodes that lack one that it needs. If the pod gets there all the same, it fails with the reason
        PodFeatureUnsupported. Turn the feature's gate on for that kubelet, or use another node.
    ",
    example: Example::pod(
        "
        nodeName: n1
        containers:
          - name: app
            image: app
            restartPolicy: Never
            restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [1]}}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status:
          nodeInfo: {kubeletVersion: v1.36.2}
          declaredFeatures: []  # wrong
          declaredFeatures: [RestartAllContainersOnContainerExits]  # right
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/handlers.go: declaredFeaturesAdmitHandler.Admit"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

pub(super) fn check_sidecars(sync: &mut PodSync) {
    if sync.node.kubelet.enables(Gate::SidecarContainers) {
        return;
    }
    for container in sync.pod.containers().filter(|container| container.is_sidecar()) {
        let message = format!("Init container {} may not have a non-default restartPolicy", quote(&container.name));
        let finding = SIDECAR
            .error(path!(container.path(), restartPolicy), message)
            .reason("InitContainerRestartPolicyForbidden");
        sync.reject(finding.fix("Turn on the kubelet's SidecarContainers gate, or make it a regular container."));
    }
}

pub(super) fn check_pod_level_resources(sync: &mut PodSync) {
    let kubelet = &sync.node.machine.kubelet;
    if !kubelet.has(VersionChange::PodLevelResourcesAreChecked) || !resources::sets_pod_level(&sync.pod.spec.resources)
    {
        return;
    }
    let message = if sync.node.is_windows() {
        "pod-level resources are not supported on Windows"
    } else if !kubelet.enables(Gate::PodLevelResources) {
        "PodLevelResources feature gate is disabled"
    } else {
        return;
    };
    let finding = POD_LEVEL.error(path!(spec.resources), message).reason("PodLevelResourcesNotSupported");
    sync.reject(
        finding.fix("Set resources on the containers, or select Linux nodes with the PodLevelResources gate on."),
    );
}

pub(super) fn check_declared(sync: &mut PodSync) {
    let mut lacking = Vec::new();
    for need in needs(sync.pod, &sync.node.kubelet) {
        match need.is_declared(sync.node) {
            Some(true) => {}
            Some(false) => lacking.push(need),
            None => {
                let message = format!("{} needs the runtime's support", need.name());
                sync.add(UNDECLARED.unknown(&facts::RUNTIME_FEATURES, need.field, message));
            }
        }
    }
    if let Some(first) = lacking.first() {
        let names = lacking.iter().map(Need::name).collect::<Vec<_>>().join(", ");
        let finding = UNDECLARED
            .error(first.field.clone(), format!("Pod requires node features that are not available: {names}"));
        sync.reject(finding.reason("PodFeatureUnsupported").fix(format!("Use a node whose kubelet has {names} on.")));
    }
}
