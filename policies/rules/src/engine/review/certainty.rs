//! Whether a failure is certain enough to deny.
//!
//! A verdict may rest on defaults that stand in for facts, and on states that pass. A denial may not. So only a rule
//! whose [`Denial`] allows it can deny, and it must still do so with every unknown feature gate on, and with every
//! one off, and however short the hash in its pods' names turns out.

use crate::base::prelude::*;
use crate::cluster::{Cluster, Pool};
use crate::engine::expected_pod::TemplatePod;
use crate::engine::{Fleet, PoolDecision, Workload};
use crate::model::versions::{Gate, KubeComponent};
use crate::model::{Denial, Finding};

/// Why a workload that fails on every pool that it reaches might yet run.
pub(super) fn doubt(fleet: &Fleet, template: &TemplatePod, workload: &Workload) -> Option<&'static str> {
    let cluster = &fleet.cluster;
    if cluster.is_stock() {
        return Some("it knows of no nodes");
    }
    if workload.pools.iter().all(|decided| pool_of(decided, cluster).is_none_or(|pool| pool.count == 0)) {
        return Some("the pools that the pod reaches have no nodes");
    }
    let mut template = template.clone();
    template.workload.template_hash = "x";
    for gates_on in [true, false] {
        let supposed = suppose(cluster, gates_on);
        let pools = fleet.pipeline(&template.clone().store(&supposed), &supposed).judge().pools;
        if pools.is_empty() || !pools.iter().all(|pool| fails_for_good(pool, cluster)) {
            return Some("the failure rests on an assumption or on a state that may pass");
        }
    }
    None
}

fn pool_of<'a>(decided: &PoolDecision, cluster: &'a Cluster) -> Option<&'a Pool> {
    cluster.pools.get(cluster.pools.binary_search_by(|pool| pool.name.cmp(&decided.name)).ok()?)
}

fn fails_for_good(decided: &PoolDecision, cluster: &Cluster) -> bool {
    let may_deny = |finding: &Finding| match finding.rule.denial {
        Denial::Never => false,
        Denial::Lasting => true,
        Denial::IfKubeletIsKnown => pool_of(decided, cluster).is_some_and(|pool| pool.machine.config_is_known),
        Denial::IfApiServerIsKnown => cluster.api_is_known,
    };
    decided.decision.findings.iter().any(|finding| finding.is_error() && finding.counts() && may_deny(finding))
}

/// The cluster with every gate that nobody stated set one way, and without what may change: a tag may be pulled anew.
fn suppose(cluster: &Cluster, gates_on: bool) -> Cluster {
    let mut cluster = with_lenient_api(cluster.clone());
    cluster.trusts_only_what_lasts = true;
    // Like machines are changed alike, so their classes hold.
    for machine in cluster.pools.iter_mut().map(|pool| &mut pool.machine) {
        machine.facts.images.clear();
        if machine.runtime().0.is_empty() {
            machine.object.status.node_info.container_runtime_version = "another://".into();
        }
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

fn with_other_gates(component: &KubeComponent, on: bool) -> KubeComponent {
    let supposed = Gate::names().map(|name| (name.to_owned(), on));
    KubeComponent::new(component.version, supposed.chain(component.settings.clone()).collect())
}
