//! The node selector, required node affinity and `nodeName`.

use crate::base::prelude::*;
use crate::cluster::placement::affinity::{Mismatch, mismatch};
use crate::model::{Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static AFFINITY: Rule = Rule {
    id: "node-affinity",
    source: Source::Kubelet,
    summary: "The node that the pod names does not match its node selector or required affinity.",
    ..Rule::UNDESCRIBED
};

pub(crate) static NAME: Rule = Rule {
    id: "node-name",
    source: Source::Kubelet,
    summary: "The pod is explained on a node other than the one that it names.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(trial: &Trial) -> Option<Finding> {
    let mismatch = mismatch(trial.pod, trial.node)?;
    let fix = match mismatch {
        Mismatch::Selector(key) => match trial.node.label(key) {
            Some(value) => format!("The node has {key}={value}. Change that label or the selector."),
            None => format!("The node has no label {key}. Add it, or change the selector."),
        },
        Mismatch::Affinity => "Label the node so that one term matches, or change the affinity.".into(),
    };
    let description = "node(s) didn't match Pod's node affinity/selector";
    Some(super::predicate(trial, &AFFINITY, mismatch.field(), "NodeAffinity", description).fix(fix))
}

pub(super) fn check_name(trial: &Trial) -> Option<Finding> {
    let (asked, named) = (trial.asked_node?, trial.pod.spec.node_name.given()?);
    (asked == trial.node.member.name && asked != named).then(|| {
        let description = "node(s) didn't match the requested node name";
        super::predicate(trial, &NAME, path!(spec.nodeName), "NodeName", description).fix("Remove or change nodeName.")
    })
}
