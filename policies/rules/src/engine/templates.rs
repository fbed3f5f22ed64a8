//! One result for an object that has several pod templates. It needs the pods of all, so the worst decides.

use crate::base::prelude::*;
use crate::model::Finding;

/// What one template comes to on one pool.
pub(super) trait PoolResult {
    fn name(&self) -> &str;
    /// Orders results, worst first.
    fn rank(&self) -> impl Ord + use<Self>;
    fn findings(&mut self) -> &mut Vec<Finding>;
}

/// Adds another template's results. On a pool that both reach, the worse result stands, with the findings of both.
pub(super) fn join_pools<P: PoolResult>(pools: &mut Vec<P>, others: Vec<P>) {
    for mut new in others {
        let Some(old) = pools.iter_mut().find(|old| old.name() == new.name()) else {
            pools.push(new);
            continue;
        };
        if new.rank() < old.rank() {
            core::mem::swap(old, &mut new);
        }
        join_findings(old.findings(), core::mem::take(new.findings()));
    }
}

/// Adds those of another template's findings that are new, and puts the gravest first.
pub(super) fn join_findings(findings: &mut Vec<Finding>, mut others: Vec<Finding>) {
    others.retain(|other| !findings.contains(other));
    findings.append(&mut others);
    findings.sort_by_key(Finding::severity);
}

/// The first of the templates' results with the lowest `rank`, for an answer that can show only one.
///
/// A lone result is not ranked, since that may mean judging it.
pub(super) fn worst<T, R: Ord>(mut results: Vec<T>, rank: impl FnMut(&T) -> R) -> Option<T> {
    if results.len() == 1 { results.pop() } else { results.into_iter().min_by_key(rank) }
}
