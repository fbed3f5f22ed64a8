//! The selector that keeps a workload to the pools where it starts.

use alloc::rc::Rc;

use serde_json::json;

use super::{Decision, PoolDecision, failing};
use crate::base::prelude::*;
use crate::cluster::{Cluster, Pool};
use crate::model::Severity;
use crate::model::pod::{OS_LABEL, Pod, placement};

/// A requirement on one label that the sound pools meet, and no failing one does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Divider<'a> {
    /// A label that only happens to divide them, such as the zone, is the last choice.
    is_by_chance: bool,
    excludes: bool,
    count: usize,
    key: &'a str,
    values: BTreeSet<&'a str>,
}

/// Adds it to the fix of each error that holds on only some of the `decided` pools, which are in the cluster's order.
pub(super) fn add_to_fixes(decided: &mut [PoolDecision], pod: &Pod, cluster: &Cluster) -> Option<()> {
    let mut pools = cluster.pools.iter();
    let (mut sound, mut failing) = (Vec::new(), Vec::new());
    for PoolDecision { name, decision } in &*decided {
        let pool = pools.find(|pool| pool.name == *name)?;
        // Windows is no way out for what may be a Linux image.
        let is_doubtful = decision.starts.is_none() && pool.machine.is_windows() && !placement::names_windows(pod);
        if failing::fails(decision) {
            failing.push(pool);
        } else if !is_doubtful {
            sound.push(pool);
        }
    }
    let labels = [sound.first()?, failing.first()?].map(|pool| &pool.machine.object.metadata.labels);
    let divider = labels.into_iter().flat_map(Labels::keys).filter_map(|key| divide(key, &sound, &failing)).min()?;
    let advice = format!("keep the pod to the other pools{}", divider.spell(pod));
    let mut advised = BTreeMap::new();
    for PoolDecision { decision, .. } in decided.iter_mut().filter(|pool| failing::fails(&pool.decision)) {
        // The old decision is kept alive, so that no other takes its address.
        let new = || (decision.clone(), Rc::new(with_advice(decision, &advice)));
        *decision = advised.entry(Rc::as_ptr(decision)).or_insert_with(new).1.clone();
    }
    Some(())
}

fn with_advice(decision: &Decision, advice: &str) -> Decision {
    let mut decision = decision.clone();
    let errors = decision.findings.iter_mut().filter(|it| it.severity() == Severity::Error && it.counts());
    errors.filter(|it| !it.fix.is_empty()).for_each(|error| error.fix = format!("{} Or {advice}.", error.fix));
    decision
}

fn divide<'a>(key: &'a str, sound: &[&'a Pool], failing: &[&'a Pool]) -> Option<Divider<'a>> {
    let is_chosen = |pool: &Pool| pool.machine.choices.iter().flat_map(|it| &it.bounds).any(|it| it.key == key);
    let is_open = |pool: &&Pool| pool.varies_in(key) || (is_chosen(pool) && pool.typical_node().label(key).is_none());
    let value = |pool: &&'a Pool| pool.machine.object.metadata.labels.get(key).map(String::as_str);
    let [good, bad] = [sound, failing].map(|pools| BTreeSet::from_iter(pools.iter().map(value)));
    if sound.iter().chain(failing).any(is_open) || !good.is_disjoint(&bad) {
        return None;
    }
    let excludes = good.contains(&None);
    let values = BTreeSet::from_iter(if excludes { bad } else { good }.into_iter().flatten());
    let names_a_pool = sound.iter().chain(failing).any(|pool| value(pool).is_some_and(|it| pool.is_called(it)));
    Some(Divider { is_by_chance: key != OS_LABEL && !names_a_pool, excludes, count: values.len(), key, values })
}

impl Divider<'_> {
    /// As YAML for the pod's `spec`.
    fn spell(&self, pod: &Pod) -> String {
        let (key, values) = (self.key, json!(self.values));
        let operator = if self.excludes { "NotIn" } else { "In" };
        let expression = format!("{{key: {key}, operator: {operator}, values: {values}}}");
        match self.values.first().filter(|_| self.count == 1 && !self.excludes) {
            Some(only) if pod.spec.node_selector.is_some() => {
                format!(": add `{key}: {}` to its nodeSelector", json!(only))
            }
            Some(only) => format!(" with `nodeSelector: {{{key}: {}}}`", json!(only)),
            None if placement::required_terms(pod).is_some() => {
                format!(": add `{expression}` to the matchExpressions of each term of its node affinity")
            }
            None => format!(
                " with `affinity: {{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: \
                 {{nodeSelectorTerms: [{{matchExpressions: [{expression}]}}]}}}}}}`"
            ),
        }
    }
}
