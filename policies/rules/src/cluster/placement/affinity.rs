//! The node selector and required node affinity.

use crate::base::names;
use crate::base::prelude::*;
use crate::base::selector::admits;
use crate::cluster::Node;
use crate::model::pod::Pod;
use crate::model::pod::placement::{OS_LABELS, required_affinity_path, required_terms};

/// Bounds the work for a pod whose volumes have very many terms.
const MOST_WAYS: usize = 256;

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
    let Some(choices) = &node.choices else { return test(node.label(key)) };
    let key = choices.normalized(key);
    if let Some(fixed) = node.label(key).or(OS_LABELS.contains(&key).then_some(node.os.name())) {
        return test(Some(fixed));
    }
    let bounds = || choices.bounds.iter().filter(|bound| bound.key == key);
    if bounds().next().is_none() && !choices.may_choose(key) {
        return test(None);
    }
    let named = || bounds().flat_map(|bound| bound.values.items()).chain(wanted);
    let numbers = named().filter_map(|value| value.parse::<i64>().ok());
    let neighbours: Vec<String> =
        numbers.flat_map(|it| [it.saturating_sub(1), it.saturating_add(1)]).map(|it| it.to_string()).collect();
    let mut values = named().chain(&neighbours).map(|value| Some(value.as_str())).chain([Some("another"), None]);
    values.any(|value| test(value) && bounds().all(|bound| admits(bound, value)))
}

pub(crate) fn mismatch<'a>(pod: &'a Pod, node: Node) -> Option<Mismatch<'a>> {
    for (key, value) in pod.spec.node_selector.entries() {
        if !label_passes(node, key, core::slice::from_ref(value), |label| label == Some(value)) {
            return Some(Mismatch::Selector(key, value));
        }
    }
    match required_terms(pod)? {
        terms if terms.iter().any(|term| term_matches(term, node) && go_together(pod, &[term], node)) => None,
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
        && fields.iter().all(|it| node.is_stock || admits(it, Some(&node.member.name)))
}

/// The first of several volumes that cannot be on one node with the pod and the volumes before it.
///
/// Each volume is given by its terms. Only a node that is yet to be made can suit each alone and not all at once.
pub(crate) fn first_apart<'a>(
    pod: &'a Pod,
    volumes: impl Iterator<Item = &'a [v1::NodeSelectorTerm]>,
    node: Node,
) -> Option<usize> {
    node.choices.as_ref()?;
    let mut ways: Vec<Vec<&v1::NodeSelectorTerm>> = match required_terms(pod) {
        Some(terms) => terms.iter().map(|term| vec![term]).collect(),
        None => vec![Vec::new()],
    };
    for (index, terms) in volumes.enumerate() {
        if ways.len() * terms.len() > MOST_WAYS {
            return None;
        }
        let longer = ways.iter().flat_map(|way| terms.iter().map(|term| [way.as_slice(), &[term]].concat()));
        ways = longer.filter(|way| go_together(pod, way, node)).collect();
        if ways.is_empty() {
            return Some(index);
        }
    }
    None
}

/// Whether a node that is yet to be made can meet the pod's selector and all `terms` with one value of each label.
fn go_together(pod: &Pod, terms: &[&v1::NodeSelectorTerm], node: Node) -> bool {
    let Some(choices) = &node.choices else { return true };
    let requirements = || terms.iter().flat_map(|term| term.match_expressions.items());
    requirements().all(|requirement| {
        let is_same = |key: &str| choices.normalized(key) == choices.normalized(&requirement.key);
        let required = || requirements().filter(|it| is_same(&it.key));
        let selected = || pod.spec.node_selector.entries().filter(|(key, _)| is_same(key)).map(|(_, value)| value);
        let wanted = Vec::from_iter(required().flat_map(|it| it.values.items()).chain(selected()).cloned());
        label_passes(node, &requirement.key, &wanted, |label| {
            required().all(|it| admits(it, label)) && selected().all(|value| label == Some(value))
        })
    })
}

pub(crate) fn may_have(node: Node, key: &str) -> bool {
    label_passes(node, key, &[], |label| label.is_some())
}

fn is_met(requirement: &v1::NodeSelectorRequirement, node: Node) -> bool {
    label_passes(node, &requirement.key, requirement.values.items(), |label| admits(requirement, label))
        && is_readable(requirement)
}

/// A value that no label could have spoils its whole term.
fn is_readable(requirement: &v1::NodeSelectorRequirement) -> bool {
    requirement.values.items().iter().all(|value| names::label_value(value).is_none())
}
