//! Label selectors.

pub(crate) use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::base::prelude::*;

/// Whether a selector matches the labels.
///
/// An empty selector matches everything, and one with an unknown operator nothing.
pub(crate) fn matches<'a>(selector: &LabelSelector, label: impl Fn(&str) -> Option<&'a String>) -> bool {
    selector.match_labels.entries().all(|(key, value)| label(key) == Some(value))
        && selector.match_expressions.items().iter().all(|requirement| {
            let actual = label(&requirement.key);
            let is_listed = actual.is_some_and(|actual| requirement.values.items().contains(actual));
            match requirement.operator.as_str() {
                "In" => is_listed,
                "NotIn" => !is_listed,
                "Exists" => actual.is_some(),
                "DoesNotExist" => actual.is_none(),
                _ => false,
            }
        })
}

pub(crate) fn keys(selector: &LabelSelector) -> impl Iterator<Item = &String> {
    let of_expressions = selector.match_expressions.items().iter().map(|requirement| &requirement.key);
    selector.match_labels.entries().map(|(key, _)| key).chain(of_expressions)
}

pub(crate) fn is_empty(selector: &LabelSelector) -> bool {
    keys(selector).next().is_none()
}
