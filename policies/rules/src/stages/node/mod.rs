//! Nodes themselves: whether their kubelet starts, and whether their runtime builds what pods ask for.

pub(crate) mod audit;
mod cri_version;
mod gates;
mod start_up;
mod streaming;
mod support;

use crate::base::prelude::*;
use crate::cluster::{Cluster, Machine, NodeContext};
use crate::model::{Finding, Rule, Sink};

pub(crate) const RULES: &[&[&Rule]] = &[
    &[
        &cri_version::RULE,
        &start_up::ID_RANGE,
        &start_up::STOCK,
        &start_up::VERSION,
        &start_up::WILL_NOT_START,
        &streaming::RULE,
        &support::RUNTIME,
        &support::SKEW,
    ],
    audit::RULES,
];

/// What is wrong with these nodes and what was assumed of them, whatever runs there.
pub(crate) fn findings(machine: &Machine, cluster: &Cluster) -> Vec<Finding> {
    let mut findings = start_up::findings(machine);
    findings.extend(start_up::newer_api(cluster));
    findings.extend(gates::findings(machine));
    findings.extend(support::skew(machine, cluster));
    findings.extend(support::runtime(machine));
    if let Some(runtime) = &machine.facts.runtime {
        findings.extend(cri_version::check(runtime));
        findings.extend(streaming::check(runtime));
    }
    findings
}

/// Reports the faults of a node that bear on this pod in particular.
pub(crate) fn check(context: &NodeContext, sink: &mut Sink) {
    if context.pod.wants_user_namespace() {
        sink.extend(start_up::check_id_range(&context.node).map(|fault| fault.with_field(path!(spec.hostUsers))));
    }
}
