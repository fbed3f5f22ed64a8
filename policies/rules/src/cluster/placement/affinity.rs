//! The node selector and required node affinity.

use crate::base::names;
use crate::base::prelude::*;
use crate::cluster::Node;
use crate::model::pod::Pod;
use crate::model::pod::placement::{OS_LABELS, required_affinity_path, required_terms};

/// The part of the pod that a node does not match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mismatch<'a> {
    Selector(&'a str),
    Affinity,
}

impl Mismatch<'_> {
    pub fn field(self) -> FieldPath {
        match self {
            Self::Selector(key) => path!(spec.nodeSelector[key]),
            Self::Affinity => required_affinity_path(),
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
    for (key, value) in pod.spec.node_selector.entries() {
        if !label_passes(node, key, |label| label == Some(value)) {
            return Some(Mismatch::Selector(key));
        }
    }
    let terms = required_terms(pod)?;
    if terms.iter().any(|term| term_matches(term, node)) { None } else { Some(Mismatch::Affinity) }
}

/// An empty term matches no node.
fn term_matches(term: &v1::NodeSelectorTerm, node: Node) -> bool {
    let (expressions, fields) = (term.match_expressions.items(), term.match_fields.items());
    if expressions.is_empty() && fields.is_empty() {
        return false;
    }
    expressions.iter().all(|it| label_passes(node, &it.key, |label| holds(it, label)) && is_readable(it))
        && fields.iter().all(|it| node.is_stock || holds(it, Some(&node.member.name)))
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
        _ => false,
    }
}
