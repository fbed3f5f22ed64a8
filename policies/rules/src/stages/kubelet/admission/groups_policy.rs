//! `supplementalGroupsPolicy: Strict` needs the kubelet's gate and the runtime's support.

use crate::base::prelude::*;
use crate::cluster::facts;
use crate::model::versions::{Change, Gate};
use crate::model::{Denial, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static UNSUPPORTED: Rule = Rule {
    id: "strict-groups-unsupported",
    source: Source::Kubelet,
    summary: "The node cannot honour supplementalGroupsPolicy: Strict. Before 1.33 the pod runs with Merge.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

const FIELD: &str = "spec.securityContext.supplementalGroupsPolicy";
const FIX: &str = "Use a node whose runtime supports it and whose kubelet has the SupplementalGroupsPolicy gate on.";

pub(super) fn check(trial: &mut Trial) {
    if trial.pod.groups_policy() != Some("Strict") {
        return;
    }
    let (node, kubelet) = (trial.node, &trial.node.machine.kubelet);
    let has_gate = kubelet.enables(Gate::SupplementalGroupsPolicy);
    match if has_gate { node.runtime_feature(|features| features.supplemental_groups_policy) } else { Some(false) } {
        Some(true) => {}
        Some(false) if kubelet.has(Change::StrictGroupsPolicyIsChecked) => {
            let finding = UNSUPPORTED.error(FIELD, "SupplementalGroupsPolicy=Strict is not supported in this node");
            trial.reject(finding.reason("SupplementalGroupsPolicyNotSupported").fix(FIX));
        }
        Some(false) => {
            let message = format!("the node cannot honour Strict, and kubelet {} does not refuse it", kubelet.version);
            let consequence = "The containers also get the groups that their images define.";
            trial.add(UNSUPPORTED.warning(FIELD, message).consequence(consequence).fix(FIX));
        }
        None => trial.add(UNSUPPORTED.unknown(&facts::RUNTIME_FEATURES, FIELD, "Strict needs the runtime's support")),
    }
}
