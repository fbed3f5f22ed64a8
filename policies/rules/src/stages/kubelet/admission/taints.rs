//! The kubelet enforces only `NoExecute` taints. The others are the scheduler's.

use crate::base::prelude::*;
use crate::cluster::placement::taints::{spell, tolerates};
use crate::model::{Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static NOT_TOLERATED: Rule = Rule {
    id: "taint-not-tolerated",
    source: Source::Kubelet,
    summary: "The node that the pod names has a NoExecute taint that the pod does not tolerate.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(trial: &Trial) -> Option<Finding> {
    let taints = trial.node.machine.object.spec.taints.iter().chain(&trial.node.member.taints);
    let barring =
        taints.filter(|taint| taint.effect == "NoExecute" && !trial.pod.is_static() && !tolerates(trial.pod, taint));
    let barring: Vec<String> = barring.map(spell).collect();
    (!barring.is_empty()).then(|| {
        let description = "node(s) had taints that the pod didn't tolerate";
        let finding = super::predicate(trial, &NOT_TOLERATED, path!(spec.tolerations), "TaintToleration", description);
        finding.fix(format!("Tolerate {}, or use another node.", barring.join(" and ")))
    })
}
