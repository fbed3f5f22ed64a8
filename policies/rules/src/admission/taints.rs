//! The kubelet enforces only `NoExecute` taints. The others are the scheduler's.

use crate::cluster::kinds::Taint;
use crate::pod::Pod;
use crate::prelude::*;
use crate::report::{Finding, Rule, source};
use crate::trial::Trial;

pub(crate) const NOT_TOLERATED: Rule = Rule {
    id: "taint-not-tolerated",
    source: source::KUBELET,
    summary: "The node that the pod names has a NoExecute taint that the pod does not tolerate.",
};

pub(crate) fn tolerates(pod: &Pod, taint: &Taint) -> bool {
    pod.spec.tolerations.items().iter().any(|toleration| {
        let numbers = || Some((taint.value.parse::<i64>().ok()?, toleration.value.text().parse::<i64>().ok()?));
        toleration.effect.given().is_none_or(|effect| effect == taint.effect)
            && toleration.key.given().is_none_or(|key| key == taint.key)
            && match toleration.operator.text() {
                "Exists" => true,
                "Equal" | "" => toleration.value.text() == taint.value,
                "Gt" => numbers().is_some_and(|(tainted, bound)| tainted > bound),
                "Lt" => numbers().is_some_and(|(tainted, bound)| tainted < bound),
                _ => false,
            }
    })
}

/// As `kubectl taint` takes it.
pub(crate) fn spell(taint: &Taint) -> String {
    let separator = if taint.value.is_empty() { "" } else { "=" };
    format!("{}{separator}{}:{}", taint.key, taint.value, taint.effect)
}

pub(super) fn check(trial: &Trial) -> Option<Finding> {
    let taints = trial.node.machine.object.spec.taints.iter().chain(&trial.node.member.taints);
    let barring =
        taints.filter(|taint| taint.effect == "NoExecute" && !trial.pod.is_static() && !tolerates(trial.pod, taint));
    let barring: Vec<String> = barring.map(spell).collect();
    (!barring.is_empty()).then(|| {
        let description = "node(s) had taints that the pod didn't tolerate";
        let finding =
            super::predicate(trial, &NOT_TOLERATED, "spec.tolerations".into(), "TaintToleration", description);
        finding.fix(format!("Tolerate {}, or use another node.", barring.join(" and ")))
    })
}
