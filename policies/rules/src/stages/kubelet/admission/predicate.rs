//! The kubelet's wording of a failed scheduler predicate.

use crate::base::prelude::*;
use crate::model::versions::VersionChange;
use crate::model::{Finding, Rule};
use crate::stages::kubelet::pod_sync::PodSync;

/// The failure of one of the scheduler's predicates that the kubelet runs again.
pub(super) fn predicate(
    sync: &PodSync,
    rule: &'static Rule,
    field: FieldPath,
    name: &str,
    description: &str,
) -> Finding {
    let message = if sync.node.kubelet.has(VersionChange::PredicateMessagesDescribe) {
        format!("Predicate {name} failed: {description}")
    } else {
        format!("Predicate {name} failed")
    };
    rule.error(field, message).reason(name)
}
