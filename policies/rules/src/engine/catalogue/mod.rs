//! Every rule, gathered from the stages' own lists.

use super::{live, unresolved, waivers};
use crate::base::go::quote;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::cluster;
use crate::model::Rule;
use crate::stages::{apiserver, controller, kubelet, lint, node, runtime, scheduler};

const LISTS: &[&[&[&Rule]]] = &[
    apiserver::RULES,
    &[controller::RULES, scheduler::RULES],
    kubelet::RULES,
    &[runtime::RULES],
    node::RULES,
    &[lint::RULES],
    &[cluster::RULES, &[&live::disagreement::DISAGREES, &unresolved::NOT_GIVEN, &waivers::IGNORED]],
];

fn unsorted() -> impl Iterator<Item = &'static Rule> {
    LISTS.iter().copied().flatten().copied().flatten().copied()
}

/// Every rule, sorted by id.
pub(crate) fn all() -> Vec<&'static Rule> {
    let mut rules: Vec<_> = unsorted().collect();
    rules.sort();
    rules
}

/// The error names the id that was probably meant.
pub(crate) fn find(id: &str) -> Result<&'static Rule, String> {
    unsorted().find(|rule| rule.id == id).ok_or_else(|| {
        let meant = near_miss::nearest(id, unsorted().map(|rule| rule.id));
        let hint = meant.map(|meant| format!("; did you mean {meant}?")).unwrap_or_default();
        format!("there is no rule {}{hint}", quote(id))
    })
}

#[cfg(test)]
mod tests;
