//! The kubelet's admit handlers, in its order.

pub(crate) mod affinity;
pub(crate) mod apparmor;
pub(crate) mod features;
pub(crate) mod fit;
pub(crate) mod groups_policy;
pub(crate) mod host_ports;
pub(crate) mod managers;
pub(crate) mod os;
pub(crate) mod preemption;
pub(crate) mod pressure;
mod static_pod;
pub(crate) mod sysctls;
pub(crate) mod taints;

use crate::base::prelude::*;
use crate::model::versions::Change;
use crate::model::{Finding, Rule};
use crate::stages::kubelet::trial::Trial;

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

pub(super) fn admit(trial: &mut Trial) {
    static_pod::check(trial);
    pressure::check(trial);
    sysctls::check(trial);
    managers::check(trial);
    os::check(trial);
    groups_policy::check(trial);
    features::check_sidecars(trial);
    // Where the scheduler picks the node, it has already applied these.
    if trial.is_bound {
        check_predicates(trial);
    }
    apparmor::check(trial);
    features::check_pod_level_resources(trial);
    features::check_declared(trial);
    pressure::check_shutdown(trial);
}

fn check_predicates(trial: &mut Trial) {
    let shortages = fit::check(trial);
    let others = [affinity::check(trial), affinity::check_name(trial)].into_iter().flatten();
    let others: Vec<Finding> = others.chain(host_ports::check(trial)).chain(taints::check(trial)).collect();
    // A critical pod makes room for itself, but only once nothing else stands in its way.
    if !trial.pod.is_critical() {
        shortages.iter().for_each(|shortage| trial.reject(fit::finding(shortage, trial.pod)));
    }
    others.into_iter().for_each(|finding| trial.reject(finding));
    if trial.pod.is_critical() && !shortages.is_empty() {
        preemption::make_room(trial, &shortages);
    }
}

/// The failure of one of the scheduler's predicates that the kubelet runs again.
fn predicate(trial: &Trial, rule: &'static Rule, field: FieldPath, name: &str, description: &str) -> Finding {
    let message = if trial.node.kubelet.has(Change::PredicateMessagesDescribe) {
        format!("Predicate {name} failed: {description}")
    } else {
        format!("Predicate {name} failed")
    };
    rule.error(field, message).reason(name)
}
