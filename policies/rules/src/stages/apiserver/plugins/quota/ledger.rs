//! Adds what workloads take to what is in use of each quota.

use super::demand::{Demand, Step};
use super::scopes;
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, Milli, canonical, milli, spell_like};
use crate::cluster::Cluster;
use crate::cluster::objects::namespace_policy::Quota;
use crate::cluster::objects::peers::QuotaUse;

/// The first object that a quota refuses.
pub(crate) struct Excess<'a> {
    pub(super) quota: String,
    pub(super) message: String,
    /// How many of its like were let in before it.
    pub(super) admitted: u32,
    /// Whether the quota says what is in use, which may be the very pods that are being judged.
    pub(super) has_status: bool,
    /// Whether not even one would fit if nothing were in use.
    pub(super) is_too_large: bool,
    pub(super) step: &'a Step<'a>,
}

/// Adds all that the workload makes to `used`, which leaves out the quotas' own `status.used`.
pub(crate) fn take<'a>(demand: &'a Demand, used: &mut QuotaUse, cluster: &Cluster) -> Result<(), Excess<'a>> {
    demand.steps.iter().try_for_each(|step| add(step, step.count, demand.pod.namespace(), used, cluster))
}

/// Adds the most that the workload could ever hold to `used`, and tells whether that fits.
pub(crate) fn fits_at_its_peak(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) -> bool {
    // The API server refuses a negative amount, so it must not make room for others.
    let is_negative = |step: &Step| step.usage.values().any(|amount| amount.0.starts_with('-'));
    let mut counts = demand.steps.iter().map(|step| (step, step.count)).chain(demand.surge().map(|step| (step, 1)));
    counts.all(|(step, count)| !is_negative(step) && add(step, count, demand.pod.namespace(), used, cluster).is_ok())
}

/// Takes all that the workload makes out of `used`.
pub(crate) fn give_back(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) {
    for step in &demand.steps {
        record(step, -Milli::from(step.count), demand.pod.namespace(), used, cluster, |_| true);
    }
}

/// Counts a workload that runs on, in the quotas whose `status.used` does not.
pub(crate) fn count_running(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) {
    for step in &demand.steps {
        record(step, step.count.into(), demand.pod.namespace(), used, cluster, |quota| !has_status(quota));
    }
}

/// Takes a workload that runs now, and is replaced or removed, out of the quotas whose `status.used` counts it.
pub(crate) fn free(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) {
    for step in &demand.steps {
        record(step, -Milli::from(step.count), demand.pod.namespace(), used, cluster, has_status);
    }
}

/// Counts objects that exist, whether or not they fit.
pub(super) fn hold(step: &Step, count: u32, namespace: &str, used: &mut QuotaUse, cluster: &Cluster) {
    record(step, count.into(), namespace, used, cluster, |_| true);
}

fn record(
    step: &Step,
    count: Milli,
    namespace: &str,
    used: &mut QuotaUse,
    cluster: &Cluster,
    is_its: fn(&Quota) -> bool,
) {
    let quotas = cluster.objects.quotas.all_in(namespace).filter(|(_, it)| is_its(it) && scopes::cover(it, &step.item));
    for (name, quota) in quotas {
        for (resource, amount) in step.usage.iter().filter(|(resource, _)| quota.hard.entry_of(resource).is_some()) {
            let sum = used.entry(name.clone()).or_default().entry(resource.clone()).or_default();
            *sum = sum.saturating_add(milli(amount).saturating_mul(count));
        }
    }
}

fn has_status(quota: &Quota) -> bool {
    quota.used.entries().next().is_some()
}

/// Adds like objects for as long as they fit.
pub(super) fn add<'a>(
    step: &'a Step,
    count: u32,
    namespace: &str,
    used: &mut QuotaUse,
    cluster: &Cluster,
) -> Result<(), Excess<'a>> {
    let quotas: Vec<_> =
        cluster.objects.quotas.all_in(namespace).filter(|(_, quota)| scopes::cover(quota, &step.item)).collect();
    let room = |(name, quota): &(&String, &Quota)| room_for(step, quota, used.get(*name));
    let admitted = quotas.iter().map(room).min().unwrap_or(u32::MAX).min(count);
    let full = quotas.iter().find(|quota| admitted < count && room(quota) == admitted);
    hold(step, admitted, namespace, used, cluster);
    let Some((name, quota)) = full else { return Ok(()) };
    let message = format!("exceeded quota: {name}, {}", overdraft(step, quota, used.get(*name)));
    let exceeds = |(resource, amount)| quota.hard.entry_of(resource).is_some_and(|hard| milli(amount) > milli(hard));
    let is_too_large = step.usage.iter().map(|(resource, amount)| (resource.as_str(), amount)).any(exceeds);
    Err(Excess { quota: (*name).clone(), message, admitted, has_status: has_status(quota), is_too_large, step })
}

fn in_use(resource: &str, quota: &Quota, ours: Option<&Amounts>) -> Milli {
    let ours = ours.and_then(|ours| ours.get(resource)).copied().unwrap_or_default();
    (quota.used.entry_of(resource).map_or(0, milli) + ours).max(0)
}

/// How many more of `step`'s objects the quota lets in.
fn room_for(step: &Step, quota: &Quota, ours: Option<&Amounts>) -> u32 {
    let room = |(resource, amount): (&String, &quantity::Quantity)| {
        let left = milli(quota.hard.entry_of(resource)?) - in_use(resource, quota, ours);
        Some(left.max(0).checked_div(milli(amount))?.try_into().unwrap_or(u32::MAX))
    };
    step.usage.iter().filter_map(room).min().unwrap_or(u32::MAX)
}

fn overdraft(step: &Step, quota: &Quota, ours: Option<&Amounts>) -> String {
    let (mut requested, mut used, mut limited) = (Vec::new(), Vec::new(), Vec::new());
    for (resource, amount) in step.usage.iter().filter(|(_, amount)| milli(amount) > 0) {
        let (Some(hard), in_use) = (quota.hard.entry_of(resource), in_use(resource, quota, ours)) else { continue };
        if in_use + milli(amount) > milli(hard) {
            let like = quota.used.entry_of(resource).filter(|given| milli(given) != 0).unwrap_or(amount);
            requested.push(format!("{resource}={}", canonical(amount)));
            used.push(format!("{resource}={}", spell_like(in_use, like)));
            limited.push(format!("{resource}={}", canonical(hard)));
        }
    }
    format!("requested: {}, used: {}, limited: {}", requested.join(","), used.join(","), limited.join(","))
}
