//! The objects that a quota with scopes counts.

use super::demand::Item;
use crate::base::prelude::*;
use crate::cluster::objects::namespace_policy::{Quota, Scope};
use crate::model::pod::Pod;
use crate::model::pod::placement::pod_terms;

pub(super) fn cover(quota: &Quota, item: &Item) -> bool {
    match item {
        Item::Pod(pod) => cover_pod(quota, pod),
        Item::Claim(spec) => quota.scopes.iter().all(|scope| {
            scope.scope_name == "VolumeAttributesClass" && selects(scope, spec.volume_attributes_class_name.given())
        }),
        Item::Other => quota.scopes.is_empty(),
    }
}

pub(super) fn cover_pod(quota: &Quota, pod: &Pod) -> bool {
    quota.scopes.iter().all(|scope| holds(scope, pod))
}

pub(super) fn holds(scope: &Scope, pod: &Pod) -> bool {
    let is_best_effort = pod.status.qos_class.text() == "BestEffort";
    match scope.scope_name.as_str() {
        "Terminating" => pod.spec.active_deadline_seconds.is_some(),
        "NotTerminating" => pod.spec.active_deadline_seconds.is_none(),
        "BestEffort" => is_best_effort,
        "NotBestEffort" => !is_best_effort,
        "PriorityClass" => selects(scope, pod.spec.priority_class_name.given()),
        "CrossNamespacePodAffinity" => pod_terms(pod)
            .iter()
            .any(|it| it.term.namespace_selector.is_some() || !it.term.namespaces.items().is_empty()),
        _ => false,
    }
}

fn selects(scope: &v1::ScopedResourceSelectorRequirement, class: Option<&str>) -> bool {
    let is_listed = scope.values.items().iter().any(|value| Some(value.as_str()) == class);
    match scope.operator.as_str() {
        "In" => is_listed,
        "NotIn" => !is_listed,
        "Exists" => class.is_some(),
        _ => class.is_none(),
    }
}

/// The fields of a pod that decide which quotas cover it.
pub(super) fn fields() -> [FieldPath; 2] {
    [path!(activeDeadlineSeconds), path!(priorityClassName)]
}
