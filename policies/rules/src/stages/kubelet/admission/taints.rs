//! The kubelet enforces only `NoExecute` taints. The others are the scheduler's.

use super::predicate::predicate;
use crate::base::prelude::*;
use crate::cluster::placement::taints::{spell, tolerates};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static NOT_TOLERATED: Rule = Rule {
    id: "taint-not-tolerated",
    source: Source::Kubelet,
    summary: "The node that the pod names has a NoExecute taint that the pod does not tolerate.",
    help: "
        A pod with `nodeName` skips the scheduler, so the kubelet checks the node's taints itself, though only those
        with the effect NoExecute. A pod that does not tolerate one fails with the reason TaintToleration. Tolerate it,
        or use another node.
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
    let taints = sync.node.machine.object.spec.taints.iter().chain(&sync.node.member.taints);
    let barring: Vec<String> =
        taints.filter(|taint| taint.effect == "NoExecute" && !tolerates(sync.pod, taint)).map(spell).collect();
    if barring.is_empty() {
        return None;
    }
    let description = "node(s) had taints that the pod didn't tolerate";
    let finding = predicate(sync, &NOT_TOLERATED, path!(spec.tolerations), "TaintToleration", description);
    Some(finding.fix(format!("Tolerate {}, or use another node.", barring.join(" and "))))
}
