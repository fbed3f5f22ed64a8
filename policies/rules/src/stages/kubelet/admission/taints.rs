//! The kubelet enforces only `NoExecute` taints. The others are the scheduler's.

use super::predicate::predicate;
use crate::base::prelude::*;
use crate::cluster::nodes::kinds::Taint;
use crate::cluster::placement::taints::{spell, tolerates, tolerates_without_comparing};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static NOT_TOLERATED: Rule = Rule {
    id: "taint-not-tolerated",
    source: Source::Kubelet,
    summary: "The pod's node has a NoExecute taint that its kubelet does not see tolerated.",
    help: "
        A pod with `nodeName` skips the scheduler, so the kubelet checks the node's taints itself, though only those
        with the effect NoExecute. A pod that does not tolerate one fails with the reason TaintToleration. Tolerate it,
        or use another node. A kubelet without the gate TaintTolerationComparisonOperators passes over `Gt` and `Lt`
        tolerations, also where the scheduler picked the node.
    ",
    example: Example::pod(
        "
        nodeName: n1
        tolerations: [{key: dedicated, operator: Exists}]  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        spec: {taints: [{key: dedicated, value: db, effect: NoExecute}]}
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: generalFilter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &PodSync) -> Option<Finding> {
    if sync.pod.is_static() {
        return None;
    }
    let (pod, compares) = (sync.pod, sync.node.kubelet.enables(Gate::TaintTolerationComparisonOperators));
    let bars = |taint: &&Taint| {
        if tolerates(pod, taint) { !compares && !tolerates_without_comparing(pod, taint) } else { sync.is_bound }
    };
    let taints = sync.node.machine.object.spec.taints.iter().chain(&sync.node.member.taints);
    let barring: Vec<&Taint> = taints.filter(|taint| taint.effect == "NoExecute").filter(bars).collect();
    if barring.is_empty() {
        return None;
    }
    let description = "node(s) had taints that the pod didn't tolerate";
    let finding = predicate(sync, &NOT_TOLERATED, path!(spec.tolerations), "TaintToleration", description);
    let spelt = barring.iter().copied().map(spell).collect::<Vec<_>>().join(" and ");
    Some(finding.fix(if barring.iter().any(|taint| tolerates(pod, taint)) {
        format!("Tolerate {spelt} without Gt or Lt, or turn on the kubelet's gate TaintTolerationComparisonOperators.")
    } else {
        format!("Tolerate {spelt}, or use another node.")
    }))
}
