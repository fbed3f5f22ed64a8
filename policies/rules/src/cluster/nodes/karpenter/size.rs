//! How large the nodes of a NodePool can be.

use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli};
use crate::base::selector::admits;
use crate::cluster::nodes::providers::{INSTANCE_TYPE, Provider};
use crate::model::pod::{ARCH_LABEL, OS_LABEL};

const MIB: Milli = 1000 << 20;

/// The most of each resource that one node can have, given the `bounds` on its labels and the pool's `limits`.
pub(super) fn most(provider: &Provider, bounds: &[v1::NodeSelectorRequirement], limits: &Amounts) -> Amounts {
    let mut most = limits.clone();
    let mut lower = |resource: &str, amount: Milli| {
        most.entry(resource.into()).and_modify(|most| *most = amount.min(*most)).or_insert(amount);
    };
    let sizes = provider.size_labels.into_iter().flatten().zip([("cpu", 1000), ("memory", MIB)]);
    for (label, (resource, unit)) in sizes {
        let key = provider.label(label);
        let on_it = bounds.iter().filter(|bound| bound.key == key);
        on_it.filter_map(highest).for_each(|highest| lower(resource, Milli::from(highest) * unit));
    }
    for (resource, families) in provider.resources.iter().filter(|(_, families)| !families.is_empty()) {
        if bounds.iter().any(|bound| excludes(provider, bound, resource, families)) {
            lower(resource, 0);
        }
    }
    // Every machine has these, so a limit of none is how a pool is shut.
    let is_shut = ["cpu", "memory", "nodes"].iter().any(|resource| limits.get(*resource) == Some(&0));
    let is_met =
        |key: &str, value: &str| bounds.iter().filter(|bound| bound.key == key).all(|bound| admits(bound, Some(value)));
    let is_possible = |key, values: [&str; 2]| values.into_iter().any(|value| is_met(key, value));
    if is_shut || !is_possible(OS_LABEL, ["linux", "windows"]) || !is_possible(ARCH_LABEL, super::labels::ARCHITECTURES)
    {
        lower("pods", 0);
    }
    most
}

/// The highest number that a bound lets its label have.
fn highest(bound: &v1::NodeSelectorRequirement) -> Option<i64> {
    let named = bound.values.items().iter().filter_map(|value| value.parse::<i64>().ok()).max()?;
    match bound.operator.as_str() {
        "In" | "Lte" => Some(named),
        "Lt" => Some(named.saturating_sub(1)),
        _ => None,
    }
}

/// Whether a bound rules out all the `families` of machines that have a resource.
fn excludes(provider: &Provider, bound: &v1::NodeSelectorRequirement, resource: &str, families: &[&str]) -> bool {
    let is_one_of = |names: &[&str]| names.iter().any(|name| provider.label(name) == bound.key);
    let values = || bound.values.items().iter().map(|value| value.trim_start_matches("Standard_"));
    match bound.operator.as_str() {
        "In" if is_one_of(provider.family_labels) || bound.key == INSTANCE_TYPE => {
            !values().any(|value| families.iter().any(|family| value.starts_with(family)))
        }
        "NotIn" if is_one_of(provider.family_labels) => {
            families.iter().all(|family| values().any(|value| value == *family))
        }
        "DoesNotExist" => is_one_of(provider.gpu_labels) && resource.ends_with("/gpu"),
        _ => false,
    }
}
