//! Whether a policy's constraints, or a binding's, select a request.

use serde_json::Value;

use super::attributes::Attributes;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::base::{glob, selector};
use crate::cluster::NAMESPACE_NAME_LABEL;
use crate::cluster::objects::namespace_policy::WebhookRule;
use crate::cluster::policies::spec::Match;
use crate::model::submission::Sender;

/// An answer that may hang on something unknown. The order is that of certainty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Matched {
    No,
    /// It hangs on this, a noun phrase.
    Maybe(String),
    Yes,
}

impl From<bool> for Matched {
    fn from(is_matched: bool) -> Self {
        if is_matched { Self::Yes } else { Self::No }
    }
}

impl Matched {
    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        if self == Self::No { self } else { self.min(other()) }
    }
}

pub(super) fn selects(selection: &Match, request: &Attributes) -> Matched {
    let covers = |rule: &WebhookRule| {
        rule.covers(request.operation, request.group, request.kind.resource)
            && (rule.resource_names.is_empty() || rule.resource_names.iter().any(|name| name == request.name()))
    };
    let has_namespace = |patterns: &[String]| patterns.iter().any(|pattern| glob::matches(pattern, &request.namespace));
    let has_name = || {
        let prefix = text_at(&request.object, "metadata.generateName");
        glob::matches(&selection.name, request.name())
            || (selection.name.ends_with('*') && glob::matches(&selection.name, prefix))
    };
    let is_listed = (selection.resource_rules.is_empty() || selection.resource_rules.iter().any(covers))
        && !selection.exclude_resource_rules.iter().any(covers)
        && (selection.namespaces.is_empty() || has_namespace(&selection.namespaces))
        && !has_namespace(&selection.excluded_namespaces)
        && (selection.name.is_empty() || has_name());
    Matched::from(is_listed)
        .and(|| selects_namespace(&selection.namespace_selector, request))
        .and(|| selects_object(&selection.object_selector, request))
}

fn selects_namespace(wanted: &selector::LabelSelector, request: &Attributes) -> Matched {
    if selector::is_empty(wanted) {
        return Matched::Yes;
    }
    let name = &request.namespace;
    match request.cluster.objects.namespaces.get(name) {
        Some(labels) => selector::matches(wanted, |key| labels.get(key)).into(),
        None => {
            let why = || format!("the labels of the namespace {name}");
            selects_partly(wanted, |key| (key == NAMESPACE_NAME_LABEL).then_some(name), why)
        }
    }
}

/// An update matches by its old labels too.
fn selects_object(wanted: &selector::LabelSelector, request: &Attributes) -> Matched {
    if selector::is_empty(wanted) {
        return Matched::Yes;
    }
    let label_in = |object, key: &str| match at(object, "metadata.labels").get(key) {
        Some(Value::String(value)) => Some(value),
        _ => None,
    };
    if request.sender == Sender::Operator {
        let why = || "the labels that the operator gives its pods".into();
        return selects_partly(wanted, |key| label_in(&request.object, key), why);
    }
    let mut objects = [&request.object].into_iter().chain(request.old.iter().filter(|old| !old.is_null()));
    objects.any(|object| selector::matches(wanted, |key| label_in(object, key))).into()
}

/// Matches labels of which only those are known that `known` gives.
fn selects_partly<'a>(
    wanted: &selector::LabelSelector,
    known: impl Fn(&str) -> Option<&'a String>,
    why: impl FnOnce() -> String,
) -> Matched {
    let mut decidable = wanted.clone();
    decidable.match_labels.iter_mut().for_each(|labels| labels.retain(|key, _| known(key).is_some()));
    decidable.match_expressions.iter_mut().for_each(|terms| terms.retain(|term| known(&term.key).is_some()));
    let is_whole = decidable == *wanted;
    Matched::from(selector::matches(&decidable, known))
        .and(|| if is_whole { Matched::Yes } else { Matched::Maybe(why()) })
}
