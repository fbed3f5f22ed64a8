//! The node selector and required node affinity.

use crate::base::names;
use crate::base::prelude::*;
use crate::cluster::Node;
use crate::cluster::nodes::karpenter;
use crate::model::pod::Pod;
use crate::model::pod::placement::{OS_LABELS, required_affinity_path, required_terms};

/// The part of the pod that a node does not match.
#[derive(Clone, Copy)]
pub(crate) enum Mismatch<'a> {
    /// The key and its value.
    Selector(&'a str, &'a String),
    /// The first requirement on a label that fails, if there is only one term.
    Affinity(Option<&'a v1::NodeSelectorRequirement>),
}

impl Mismatch<'_> {
    pub fn field(self) -> FieldPath {
        match self {
            Self::Selector(key, _) => path!(spec.nodeSelector[key]),
            Self::Affinity(_) => required_affinity_path(),
        }
    }
}

/// Tests the node's label against the `wanted` values. A node that nobody described passes every test but those of its
/// OS, and one that is yet to be made passes if its maker may give it a value that does.
fn label_passes(node: Node, key: &str, wanted: &[String], test: impl Fn(Option<&str>) -> bool) -> bool {
    if node.has_any_labels {
        return !OS_LABELS.contains(&key) || test(Some(node.os.name()));
    }
    let (None, Some(choices)) = (node.label(key), &node.choices) else { return test(node.label(key)) };
    if OS_LABELS.contains(&key) {
        return test(Some(node.os.name()));
    }
    let bounds = || choices.iter().filter(|bound| bound.key == key);
    if bounds().next().is_none() && !karpenter::chooses(key) {
        return test(None);
    }
    let named = || bounds().flat_map(|bound| bound.values.items()).chain(wanted);
    let numbers = named().filter_map(|value| value.parse::<i64>().ok());
    let neighbours: Vec<String> =
        numbers.flat_map(|it| [it.saturating_sub(1), it.saturating_add(1)]).map(|it| it.to_string()).collect();
    let mut values = named().chain(&neighbours).map(|value| Some(value.as_str())).chain([Some("another"), None]);
    values.any(|value| test(value) && bounds().all(|bound| holds(bound, value)))
}

pub(crate) fn mismatch<'a>(pod: &'a Pod, node: Node) -> Option<Mismatch<'a>> {
    for (key, value) in pod.spec.node_selector.entries() {
        if !label_passes(node, key, core::slice::from_ref(value), |label| label == Some(value)) {
            return Some(Mismatch::Selector(key, value));
        }
    }
    match required_terms(pod)? {
        terms if terms.iter().any(|term| term_matches(term, node)) => None,
        [only] => Some(Mismatch::Affinity(only.match_expressions.items().iter().find(|it| !is_met(it, node)))),
        _ => Some(Mismatch::Affinity(None)),
    }
}

/// Whether a node matches a term. An empty term matches no node.
pub(crate) fn term_matches(term: &v1::NodeSelectorTerm, node: Node) -> bool {
    let (expressions, fields) = (term.match_expressions.items(), term.match_fields.items());
    if expressions.is_empty() && fields.is_empty() {
        return false;
    }
    expressions.iter().all(|it| is_met(it, node))
        && fields.iter().all(|it| node.is_stock || holds(it, Some(&node.member.name)))
}

pub(crate) fn may_have(node: Node, key: &str) -> bool {
    label_passes(node, key, &[], |label| label.is_some())
}

fn is_met(requirement: &v1::NodeSelectorRequirement, node: Node) -> bool {
    label_passes(node, &requirement.key, requirement.values.items(), |label| holds(requirement, label))
        && is_readable(requirement)
}

/// A value that no label could have spoils its whole term.
fn is_readable(requirement: &v1::NodeSelectorRequirement) -> bool {
    requirement.values.items().iter().all(|value| names::label_value(value).is_none())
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
        // Only Karpenter has these two.
        "Gte" => numbers().is_some_and(|(actual, bound)| actual >= bound),
        "Lte" => numbers().is_some_and(|(actual, bound)| actual <= bound),
        _ => false,
    }
}
