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

/// Whether a node's label, which may be absent, meets a requirement.
pub(crate) fn admits(requirement: &v1::NodeSelectorRequirement, actual: Option<&str>) -> bool {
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
