//! Whether a failure is certain enough to deny.
//!
//! A verdict may rest on defaults that stand in for facts, and on states that pass. A denial may not. So only the
//! rules listed here can deny, and they must still do so with every unknown feature gate on, and with every one off.

use serde_json::Value;

use crate::cluster::{Cluster, Pool};
use crate::fleet::Fleet;
use crate::prelude::*;
use crate::report::{Finding, PoolDecision, Rule, Severity, Workload};
use crate::versions::{Gate, Release};
use crate::{admission, advice, apiserver, sandbox};

/// These follow from the pod, the node's software, gates and facts that were given. A rule that reads a node's
/// load, conditions, labels or taints, a host's files or another object does not belong here.
const LASTING: &[Rule] = &[
    admission::apparmor::UNENFORCEABLE,
    admission::features::POD_LEVEL,
    admission::features::SIDECAR,
    admission::features::UNDECLARED,
    admission::groups_policy::UNSUPPORTED,
    admission::os::FIELD,
    admission::os::LABEL,
    admission::sysctls::FORBIDDEN,
    advice::memory::TOO_LOW,
    advice::user_namespace::DISABLED,
    sandbox::container::encoding::SPLIT_CHARACTER,
    sandbox::container::image::UNUSABLE,
    sandbox::container::mounts::DEVICE_PATH,
    sandbox::container::mounts::RECURSIVE_READ_ONLY,
    sandbox::container::non_root::ROOT,
    sandbox::container::security::SECCOMP,
    sandbox::user_namespace::GATE_OFF,
    sandbox::user_namespace::UNSUPPORTED,
    sandbox::volume_plugins::REMOVED,
];

/// The same, but they read a kubelet setting that has a default.
const LASTING_IF_CONFIGURED: &[Rule] = &[advice::user_namespace::UNMAPPED_ID, sandbox::hostname::TOO_LONG];

/// Why a workload that fails on every pool that it reaches might yet run.
pub(super) fn doubt(fleet: &Fleet, object: &Value, workload: &Workload) -> Option<&'static str> {
    let cluster = &fleet.cluster;
    if cluster.is_stock() {
        return Some("it knows of no nodes");
    }
    if workload.pools.iter().all(|decided| pool_of(decided, cluster).is_none_or(|pool| pool.count == 0)) {
        return Some("the pools that the pod reaches have no nodes");
    }
    let fails_with = |gates_on| {
        let supposed = fleet.with_cluster(suppose(cluster, gates_on));
        let workload = supposed.workload(object).ok().flatten();
        workload.is_some_and(|it| !it.pools.is_empty() && it.pools.iter().all(|pool| fails_for_good(pool, cluster)))
    };
    (!(fails_with(true) && fails_with(false)))
        .then_some("the failure rests on an assumption or on a state that may pass")
}

fn pool_of<'a>(decided: &PoolDecision, cluster: &'a Cluster) -> Option<&'a Pool> {
    cluster.pools.iter().find(|pool| pool.name == decided.name)
}

fn fails_for_good(decided: &PoolDecision, cluster: &Cluster) -> bool {
    let is_lasting = |finding: &Finding| {
        let is_its = |rule: &Rule| rule.id == finding.rule;
        LASTING.iter().any(is_its)
            || (LASTING_IF_CONFIGURED.iter().any(is_its)
                && pool_of(decided, cluster).is_some_and(|pool| pool.machine.config_is_known))
            || (cluster.api_is_known && apiserver::validation::rules().any(|rule| is_its(&rule)))
    };
    decided.decision.findings.iter().any(|finding| finding.counts_as(Severity::Error) && is_lasting(finding))
}

/// The cluster with every gate that nobody stated set one way, and without images: a tag may be pulled anew.
fn suppose(cluster: &Cluster, gates_on: bool) -> Cluster {
    let mut cluster = with_lenient_api(cluster.clone());
    for machine in cluster.pools.iter_mut().map(|pool| &mut pool.machine) {
        machine.facts.images.clear();
        if !machine.config_is_known {
            machine.kubelet = with_other_gates(&machine.kubelet, gates_on);
        }
    }
    cluster
}

/// An API server that nobody described keeps every field that it can.
pub(super) fn with_lenient_api(mut cluster: Cluster) -> Cluster {
    if !cluster.api_is_known {
        cluster.api = with_other_gates(&cluster.api, true);
    }
    cluster
}

fn with_other_gates(release: &Release, on: bool) -> Release {
    let supposed = Gate::names().map(|name| (name.to_owned(), on));
    Release::new(release.version, supposed.chain(release.settings.clone()).collect())
}
