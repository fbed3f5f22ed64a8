//! The kubelet's admit handlers, in its order.

pub(crate) mod affinity;
pub(crate) mod apparmor;
pub(crate) mod features;
pub(crate) mod fit;
pub(crate) mod groups_policy;
pub(crate) mod host_ports;
pub(crate) mod managers;
pub(crate) mod os;
mod predicate;
pub(crate) mod preemption;
pub(crate) mod pressure;
mod static_pod;
pub(crate) mod sysctls;
pub(crate) mod taints;

use super::pod_sync::PodSync;
use crate::base::prelude::*;
use crate::model::{Finding, Rule};

pub(super) const RULES: &[&Rule] = &[
    &affinity::AFFINITY,
    &affinity::NAME,
    &apparmor::UNENFORCEABLE,
    &features::SIDECAR,
    &features::POD_LEVEL,
    &features::UNDECLARED,
    &fit::OUT_OF,
    &fit::NOT_ADVERTISED,
    &groups_policy::UNSUPPORTED,
    &host_ports::TAKEN,
    &managers::UNDECIDED,
    &os::LABEL,
    &os::FIELD,
    &os::IGNORED,
    &preemption::PREEMPTS,
    &preemption::FAILS,
    &pressure::PRESSURE,
    &pressure::SHUTDOWN,
    &static_pod::REFERENCE,
    &sysctls::FORBIDDEN,
    &taints::NOT_TOLERATED,
];

pub(super) fn admit(sync: &mut PodSync) {
    static_pod::check(sync);
    pressure::check(sync);
    sysctls::check(sync);
    managers::check(sync);
    os::check(sync);
    groups_policy::check(sync);
    features::check_sidecars(sync);
    // Where the scheduler picks the node, it has already applied these.
    if sync.is_bound {
        check_predicates(sync);
    } else if let Some(finding) = taints::check(sync) {
        // The scheduler may know operators that this kubelet does not.
        sync.reject(finding);
    }
    apparmor::check(sync);
    features::check_pod_level_resources(sync);
    features::check_declared(sync);
    pressure::check_shutdown(sync);
}

fn check_predicates(sync: &mut PodSync) {
    let shortages = fit::check(sync);
    let others = [affinity::check(sync), affinity::check_name(sync)].into_iter().flatten();
    let others: Vec<Finding> = others.chain(host_ports::check(sync)).chain(taints::check(sync)).collect();
    // A critical pod makes room for itself, but only once nothing else stands in its way.
    if !sync.pod.is_critical() {
        shortages.iter().for_each(|shortage| sync.reject(fit::finding(shortage, sync.pod)));
    }
    others.into_iter().for_each(|finding| sync.reject(finding));
    if sync.pod.is_critical() && !shortages.is_empty() {
        preemption::make_room(sync, &shortages);
    }
}
