//! The feature gates of a kubelet's configuration, against its version.

use super::start_up::{NO_START, WILL_NOT_START};
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::cluster::nodes::facts;
use crate::model::Finding;
use crate::model::versions::{GateStatus, KubeComponent, gate_names};

pub(super) fn findings(machine: &Machine) -> Vec<Finding> {
    let kubelet = &machine.kubelet;
    if kubelet.settings.is_empty() || !kubelet.version.is_known() {
        return Vec::new();
    }
    let (mut findings, mut doubtful) = (Vec::new(), Vec::new());
    for (name, on) in &kubelet.settings {
        let unrecognized = || format!("unrecognized feature gate: {name}");
        let remove = || format!("Remove {name} from the kubelet's featureGates.");
        match kubelet.status(name) {
            GateStatus::LockedTo(value) if value != *on => {
                let message = format!("cannot set feature gate {name} to {on}, feature is locked to {value}");
                findings.push(refusal(kubelet, &message, remove()));
            }
            GateStatus::Absent => findings.push(refusal(kubelet, &unrecognized(), remove())),
            GateStatus::Foreign => match near_miss::nearest(name, gate_names()) {
                Some(meant) => findings.push(refusal(kubelet, &unrecognized(), format!("Did you mean {meant}?"))),
                None => doubtful.push(name.as_str()),
            },
            _ => {}
        }
    }
    for (gate, needed) in kubelet.unmet_needs() {
        let message = format!("{gate} is enabled, but depends on features that are disabled: [{}]", needed.join(" "));
        findings.push(refusal(kubelet, &message, format!("Turn {} on, or set {gate}: false.", needed.join(" and "))));
    }
    // A vendor's build has gates of its own.
    if !doubtful.is_empty() {
        let message = format!("kubelet {} may not know these feature gates: {}", kubelet.version, doubtful.join(", "));
        let finding = WILL_NOT_START.unknown(&facts::KUBELET_GATES, FieldPath::ROOT, message);
        findings.push(finding.consequence("A kubelet exits at start on a gate that it does not know."));
    }
    findings
}

fn refusal(kubelet: &KubeComponent, message: &str, fix: String) -> Finding {
    let finding = WILL_NOT_START.error(FieldPath::ROOT, format!("kubelet {}: {message}", kubelet.version));
    finding.consequence(NO_START).fix(fix)
}
