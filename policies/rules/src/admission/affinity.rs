//! The node selector, required node affinity and `nodeName`.

use crate::apiserver::validation::names;
use crate::cluster::Node;
use crate::json;
use crate::pod::{OS_LABEL, Pod};
use crate::prelude::*;
use crate::report::{Finding, Rule, source};
use crate::trial::Trial;

pub(crate) const AFFINITY: Rule = Rule {
    id: "node-affinity",
    source: source::KUBELET,
    summary: "The node that the pod names does not match its node selector or required affinity.",
};

pub(crate) const NAME: Rule = Rule {
    id: "node-name",
    source: source::KUBELET,
    summary: "The pod is explained on a node other than the one that it names.",
};

pub(crate) const REQUIRED_FIELD: &str = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution";
const OS_LABELS: [&str; 2] = [OS_LABEL, "beta.kubernetes.io/os"];

pub(crate) fn required_terms(pod: &Pod) -> Option<&[v1::NodeSelectorTerm]> {
    let affinity = pod.spec.affinity.as_ref()?.node_affinity.as_ref()?;
    Some(&affinity.required_during_scheduling_ignored_during_execution.as_ref()?.node_selector_terms)
}

/// The part of the pod that a node does not match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mismatch<'a> {
    Selector(&'a str),
    Affinity,
}

impl Mismatch<'_> {
    pub fn field(self) -> String {
        match self {
            Self::Selector(key) => json::child("spec.nodeSelector", key),
            Self::Affinity => REQUIRED_FIELD.into(),
        }
    }
}

/// Tests the node's label. A node that nobody described passes every test but those of its OS.
fn label_passes(node: Node, key: &str, test: impl Fn(Option<&str>) -> bool) -> bool {
    if !node.has_any_labels {
        return test(node.label(key));
    }
    !OS_LABELS.contains(&key) || test(Some(node.os.name()))
}

pub(crate) fn mismatch<'a>(pod: &'a Pod, node: Node) -> Option<Mismatch<'a>> {
    let mut selector = pod.spec.node_selector.entries();
    match selector.find(|(key, value)| !label_passes(node, key, |label| label == Some(value))) {
        Some((key, _)) => Some(Mismatch::Selector(key)),
        None => (!required_terms(pod)?.iter().any(|term| term_matches(term, node))).then_some(Mismatch::Affinity),
    }
}

fn term_matches(term: &v1::NodeSelectorTerm, node: Node) -> bool {
    let (expressions, fields) = (term.match_expressions.items(), term.match_fields.items());
    let is_readable =
        |it: &v1::NodeSelectorRequirement| it.values.items().iter().all(|value| names::label_value(value).is_none());
    (!expressions.is_empty() || !fields.is_empty())
        && expressions.iter().all(|it| label_passes(node, &it.key, |label| holds(it, label)) && is_readable(it))
        && fields.iter().all(|it| node.is_stock || holds(it, Some(&node.member.name)))
}

fn holds(requirement: &v1::NodeSelectorRequirement, actual: Option<&str>) -> bool {
    let values = requirement.values.items();
    let is_listed = actual.is_some_and(|actual| values.iter().any(|value| value == actual));
    let numbers = || Some((actual?.parse::<i64>().ok()?, values.first()?.parse::<i64>().ok()?));
    match requirement.operator.as_str() {
        "In" => is_listed,
        "NotIn" => !is_listed,
        "Exists" => actual.is_some(),
        "DoesNotExist" => actual.is_none(),
        "Gt" => numbers().is_some_and(|(actual, bound)| actual > bound),
        "Lt" => numbers().is_some_and(|(actual, bound)| actual < bound),
        _ => false,
    }
}

/// The label keys and node fields that the pod's placement reads.
pub(crate) fn keys(pod: &Pod) -> impl Iterator<Item = &str> {
    let terms = required_terms(pod).unwrap_or_default().iter();
    let requirements = terms.flat_map(|term| term.match_expressions.items().iter().chain(term.match_fields.items()));
    pod.spec.node_selector.entries().map(|(key, _)| key.as_str()).chain(requirements.map(|it| it.key.as_str()))
}

pub(crate) fn selects_by_os(pod: &Pod) -> bool {
    keys(pod).any(|key| OS_LABELS.contains(&key))
}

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
    let (asked, named) = (trial.options.node.given()?, trial.pod.spec.node_name.given()?);
    (asked == trial.node.member.name && asked != named).then(|| {
        let description = "node(s) didn't match the requested node name";
        super::predicate(trial, &NAME, "spec.nodeName".into(), "NodeName", description)
            .fix("Remove or change nodeName.")
    })
}
