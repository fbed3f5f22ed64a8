//! Settings that the API server stores and the node then passes over.

use crate::base::prelude::*;
use crate::cluster::Site;
use crate::model::pod::resources;
use crate::model::versions::{Change, Gate};
use crate::model::{Finding, Rule, Source};

pub(crate) static FIELD_IGNORED: Rule = Rule {
    id: "field-ignored",
    source: Source::Kubelet,
    summary: "The API server keeps a field that this kubelet's version or gates leave without effect.",
    ..Rule::UNDESCRIBED
};

pub(crate) static SIDECAR_HOST_PORT: Rule = Rule {
    id: "init-host-port-ignored",
    source: Source::Kubelet,
    summary: "A sidecar's hostPort is never mapped, because the sandbox gets only regular containers' ports.",
    ..Rule::UNDESCRIBED
};

pub(crate) static PRIVILEGED: Rule = Rule {
    id: "privileged-overrides-profile",
    source: Source::Runtime,
    summary: "A privileged container runs without the seccomp profile that it names.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    let (pod, kubelet) = (site.pod, &site.node.machine.kubelet);
    let mut needs = |gate: Gate, is_set: bool, field: &dyn Fn() -> String| {
        if is_set && !kubelet.enables(gate) {
            let message =
                format!("kubelet {} ignores this field: it does not have {} on", kubelet.version, gate.name());
            let finding = FIELD_IGNORED
                .warning(field(), message)
                .consequence("The pod runs as if the field had not been written.");
            findings.push(finding.fix(format!("Select nodes whose kubelet has {} on.", gate.name())));
        }
    };
    needs(Gate::HostnameOverride, pod.spec.hostname_override.is_some(), &|| "spec.hostnameOverride".into());
    let is_unchecked =
        resources::sets_pod_level(&pod.spec.resources) && !kubelet.has(Change::PodLevelResourcesAreChecked);
    needs(Gate::PodLevelResources, is_unchecked, &|| "spec.resources".into());
    for slot in pod.containers() {
        needs(Gate::ContainerRestartRules, !slot.restart_policy_rules.items().is_empty(), &|| {
            slot.field("restartPolicyRules")
        });
        let has_signal = slot.lifecycle.as_ref().is_some_and(|hooks| hooks.stop_signal.is_some());
        needs(Gate::ContainerStopSignals, has_signal, &|| slot.field("lifecycle.stopSignal"));
    }

    for slot in pod.containers() {
        let mut ports = slot.ports.items().iter().filter(|_| slot.is_sidecar() && !pod.spec.host_network.on());
        if let Some(index) = ports.position(|port| port.host_port.is_some_and(|number| number > 0)) {
            let finding = SIDECAR_HOST_PORT
                .warning(slot.field(format_args!("ports[{index}].hostPort")), "a sidecar's hostPort is not mapped");
            findings.push(
                finding
                    .consequence("Nothing answers on that port of the node.")
                    .fix("Declare the port on a regular container."),
            );
        }
        let Some(context) = slot.security_context.as_ref().filter(|it| it.privileged.on() && !site.node.is_windows())
        else {
            continue;
        };
        if context.seccomp_profile.as_ref().is_some_and(|profile| profile.type_ != "Unconfined") {
            let finding = PRIVILEGED.warning(
                slot.field("securityContext.seccompProfile"),
                "a privileged container runs unconfined by seccomp",
            );
            findings.push(
                finding.fix("Remove privileged and add only the capabilities that it needs, or remove the profile."),
            );
        }
    }
}
