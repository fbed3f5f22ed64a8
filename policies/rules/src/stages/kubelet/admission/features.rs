//! Features that the API server let through and this kubelet does not have.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::facts;
use crate::cluster::placement::features::{Need, needs};
use crate::model::pod::resources;
use crate::model::versions::{Change, Gate};
use crate::model::{Denial, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static SIDECAR: Rule = Rule {
    id: "sidecar-forbidden",
    source: Source::Kubelet,
    summary: "The pod has a sidecar, and the kubelet's SidecarContainers gate is off.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static POD_LEVEL: Rule = Rule {
    id: "pod-level-resources-unsupported",
    source: Source::Kubelet,
    summary: "The pod sets spec.resources, and the node is Windows or its PodLevelResources gate is off.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static UNDECLARED: Rule = Rule {
    id: "feature-undeclared",
    source: Source::Kubelet,
    summary: "The pod needs a feature that the node does not declare.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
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
        let finding = UNDECLARED
            .error(first.field.clone(), format!("Pod requires node features that are not available: {names}"));
        trial.reject(finding.reason("PodFeatureUnsupported").fix(format!("Use a node whose kubelet has {names} on.")));
    }
}
