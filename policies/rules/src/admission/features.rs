//! Features that the API server let through and this kubelet does not have.

use crate::cluster::kinds::RuntimeFeatures;
use crate::cluster::{Node, facts};
use crate::json::go::quote;
use crate::pod::{Pod, resources};
use crate::prelude::*;
use crate::report::{Rule, source};
use crate::trial::Trial;
use crate::versions::{Change, Gate};

pub(crate) const SIDECAR: Rule = Rule {
    id: "sidecar-forbidden",
    source: source::KUBELET,
    summary: "The pod has a sidecar, and the kubelet's SidecarContainers gate is off.",
};

pub(crate) const POD_LEVEL: Rule = Rule {
    id: "pod-level-resources-unsupported",
    source: source::KUBELET,
    summary: "The pod sets spec.resources, and the node is Windows or its PodLevelResources gate is off.",
};

pub(crate) const UNDECLARED: Rule = Rule {
    id: "feature-undeclared",
    source: source::KUBELET,
    summary: "The pod needs a feature that the node does not declare.",
};

pub(super) fn check_sidecars(trial: &mut Trial) {
    if trial.node.kubelet.enables(Gate::SidecarContainers) {
        return;
    }
    for slot in trial.pod.containers().filter(|slot| slot.is_sidecar()) {
        let message = format!("Init container {} may not have a non-default restartPolicy", quote(&slot.name));
        let finding = SIDECAR.error(slot.field("restartPolicy"), message).reason("InitContainerRestartPolicyForbidden");
        trial.reject(finding.fix("Turn on the kubelet's SidecarContainers gate, or make it a regular container."));
    }
}

pub(super) fn check_pod_level_resources(trial: &mut Trial) {
    let kubelet = &trial.node.machine.kubelet;
    if !kubelet.has(Change::PodLevelResourcesAreChecked) || !resources::sets_pod_level(&trial.pod.spec.resources) {
        return;
    }
    let message = if trial.node.is_windows() {
        "pod-level resources are not supported on Windows"
    } else if !kubelet.enables(Gate::PodLevelResources) {
        "PodLevelResources feature gate is disabled"
    } else {
        return;
    };
    let finding = POD_LEVEL.error("spec.resources", message).reason("PodLevelResourcesNotSupported");
    trial.reject(
        finding.fix("Set resources on the containers, or select Linux nodes with the PodLevelResources gate on."),
    );
}

type RuntimeFeature = fn(&RuntimeFeatures) -> Option<bool>;

/// A declared feature that the pod needs. It has its gate's name.
pub(crate) struct Need {
    gate: Gate,
    of_runtime: Option<RuntimeFeature>,
    pub field: String,
}

impl Need {
    pub fn name(&self) -> &'static str {
        self.gate.name()
    }

    /// `None` if it hangs on the runtime and nobody said.
    pub fn is_declared(&self, node: Node) -> Option<bool> {
        match (&node.object.status.declared_features, self.of_runtime) {
            (Some(declared), _) => Some(declared.iter().any(|name| name == self.name())),
            (None, Some(feature)) if node.kubelet.enables(self.gate) => node.runtime_feature(feature),
            (None, _) => Some(node.kubelet.enables(self.gate)),
        }
    }
}

pub(crate) fn needs(pod: &Pod, node: Node) -> Vec<Need> {
    if !node.kubelet.enables(Gate::NodeDeclaredFeatures) {
        return Vec::new();
    }
    let restarts_all = |rule: &v1::ContainerRestartRule| rule.action == "RestartAllContainers";
    let restart = pod.containers().find(|slot| slot.restart_policy_rules.items().iter().any(restarts_all));
    let has_options = |mount: &v1::VolumeMount| !mount.bind_mount_options.items().is_empty();
    let options = pod.containers().find(|slot| slot.volume_mounts.items().iter().any(has_options));
    let both = pod.spec.host_network.on()
        && pod.wants_user_namespace()
        && node.kubelet.has(Change::HostNetworkUserNamespaceIsDeclared);
    let all: [(_, Option<RuntimeFeature>, _); 3] = [
        (Gate::RestartAllContainersOnContainerExits, None, restart.map(|slot| slot.field("restartPolicyRules"))),
        (
            Gate::UserNamespacesHostNetworkSupport,
            Some(|it| it.user_namespaces_host_network),
            both.then(|| "spec.hostUsers".into()),
        ),
        (Gate::VolumeBindMountOptions, Some(|it| it.mount_options), options.map(|slot| slot.field("volumeMounts"))),
    ];
    all.into_iter().filter_map(|(gate, of_runtime, field)| Some(Need { gate, of_runtime, field: field? })).collect()
}

pub(super) fn check_declared(trial: &mut Trial) {
    let mut lacking = Vec::new();
    for need in needs(trial.pod, trial.node) {
        match need.is_declared(trial.node) {
            Some(true) => {}
            Some(false) => lacking.push(need),
            None => {
                let message = format!("{} needs the runtime's support", need.name());
                trial.add(UNDECLARED.unknown(&facts::RUNTIME_FEATURES, need.field, message));
            }
        }
    }
    if let Some(first) = lacking.first() {
        let names = lacking.iter().map(Need::name).collect::<Vec<_>>().join(", ");
        let finding =
            UNDECLARED.error(&first.field, format!("Pod requires node features that are not available: {names}"));
        trial.reject(finding.reason("PodFeatureUnsupported").fix(format!("Use a node whose kubelet has {names} on.")));
    }
}
