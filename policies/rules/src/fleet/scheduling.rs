//! Where a pod can land. This follows the scheduler as far as an empty node decides it.

use super::Candidate;
use crate::admission::{affinity, features, fit, taints};
use crate::cluster::residents::Resident;
use crate::cluster::{Cluster, HOSTNAME_LABEL, Node, Os, Pool};
use crate::json::go::quote;
use crate::pod::{OS_LABEL, Pod, resources};
use crate::prelude::*;
use crate::quantity::Amounts;
use crate::report::{Finding, Rule, source};

pub(crate) const UNSCHEDULABLE: Rule = Rule {
    id: "unschedulable",
    source: source::SCHEDULER,
    summary: "No pool matches the pod's selector, affinity, tolerations and size, or the node that it names is not there.",
};

/// A node that a pod is judged on.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub pool: &'a Pool,
    pub node: Node<'a>,
    /// Whether the pod comes here without the scheduler.
    pub is_bound: bool,
    pub residents: &'a [Resident],
}

impl<'a> Site<'a> {
    pub fn typical(pool: &'a Pool, is_bound: bool) -> Self {
        Self { pool, node: pool.typical_node(), is_bound, residents: &[] }
    }

    pub fn named(cluster: &'a Cluster, name: &str) -> Option<Self> {
        let (pool, node) = cluster.node(name)?;
        Some(Self { pool, node, is_bound: true, residents: cluster.residents(name) })
    }
}

/// The pools to consider: all of them, or the one stock node that the pod asks for.
pub(super) fn pools_for<'a>(pod: &Pod, cluster: &'a Cluster) -> &'a [Pool] {
    let [linux, windows] = cluster.pools.as_slice() else { return &cluster.pools };
    if !cluster.is_stock() {
        return &cluster.pools;
    }
    let wants_windows = match [linux, windows].map(|pool| affinity::mismatch(pod, pool.typical_node()).is_none()) {
        [true, true] => names_windows(pod),
        [_, fits_windows] => fits_windows,
    };
    core::slice::from_ref(if wants_windows { windows } else { linux })
}

/// Whether anything but an OS selector says that the pod is meant for Windows.
pub(crate) fn names_windows(pod: &Pod) -> bool {
    match pod.os_name().or(pod.metadata.labels.entry_of(OS_LABEL).map(String::as_str)) {
        Some(name) => Os::named(name) == Some(Os::Windows),
        None => {
            pod.host_process_flags().any(|on| on)
                || affinity::keys(pod).any(|key| key == "node.kubernetes.io/windows-build")
        }
    }
}

/// The sites that the pod reaches, or why there is none.
pub(super) fn reach<'a>(candidate: &Candidate, cluster: &'a Cluster) -> Result<Vec<Site<'a>>, Vec<Finding>> {
    let (pod, pools) = (&candidate.pod, pools_for(&candidate.pod, cluster));
    if let Some(name) = pod.spec.node_name.given() {
        return bound_sites(pod, name, pools, cluster);
    }
    let requests = resources::footprint(candidate.requests.clone(), pod, &cluster.api);
    let open = pools.iter().filter(|pool| obstacle(pod, &requests, pool).is_none());
    let sites: Vec<Site> = open.map(|pool| Site::typical(pool, false)).collect();
    if !sites.is_empty() {
        return Ok(sites);
    }
    let mut pools_by_cause: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for pool in pools {
        let cause = obstacle(pod, &requests, pool).map(|obstacle| obstacle.describe(pod));
        pools_by_cause.entry(cause.unwrap_or_default()).or_default().push(&pool.name);
    }
    let finding = |((field, cause, fix), names): ((String, String, &str), Vec<&str>)| {
        unschedulable(field, format!("{cause}: {}", names.join(", "))).reason("FailedScheduling").fix(fix)
    };
    Err(pools_by_cause.into_iter().map(finding).collect())
}

fn unschedulable(field: String, message: String) -> Finding {
    UNSCHEDULABLE.warning(field, message).consequence("No node runs the pod.")
}

fn bound_sites<'a>(
    pod: &Pod,
    name: &str,
    pools: &'a [Pool],
    cluster: &'a Cluster,
) -> Result<Vec<Site<'a>>, Vec<Finding>> {
    if let Some(site) = Site::named(cluster, name) {
        return Ok(vec![site]);
    }
    // The node may be any that nobody named. One that the pod does not select would be an unlikely guess.
    let unnamed = pools.iter().filter(|pool| pool.members.is_empty() || pool.members.len() < pool.count as usize);
    let (selected, others): (Vec<_>, Vec<_>) =
        unnamed.partition(|pool| affinity::mismatch(pod, pool.typical_node()).is_none());
    let possible = if selected.is_empty() { others } else { selected };
    if possible.is_empty() {
        let finding = unschedulable("spec.nodeName".into(), format!("the cluster has no node {}", quote(name)));
        return Err(vec![finding.fix("Name a node that exists, or remove nodeName.")]);
    }
    let residents = cluster.residents(name);
    Ok(possible.into_iter().map(|pool| Site { residents, ..Site::typical(pool, true) }).collect())
}

enum Obstacle<'a> {
    Labels(affinity::Mismatch<'a>),
    Taint(&'a crate::cluster::kinds::Taint),
    Size(String),
    Feature(features::Need),
}

impl Obstacle<'_> {
    /// The field, the cause and the fix.
    fn describe(self, pod: &Pod) -> (String, String, &'static str) {
        match self {
            Self::Labels(mismatch) => (
                mismatch.field(),
                "pools that do not match the node selector or affinity".into(),
                "Select labels that a pool has.",
            ),
            Self::Taint(taint) => (
                "spec.tolerations".into(),
                format!("pools with the untolerated taint {}", taints::spell(taint)),
                "Tolerate the taint.",
            ),
            Self::Size(resource) => (
                fit::request_field(pod, &resource),
                format!("pools whose nodes have too little {resource} even when empty"),
                "Request less, or add a pool with larger nodes.",
            ),
            Self::Feature(need) => {
                let cause = format!("pools that do not declare {}", need.name());
                (need.field, cause, "Turn the feature on in a pool.")
            }
        }
    }
}

fn obstacle<'a>(pod: &'a Pod, requests: &Amounts, pool: &'a Pool) -> Option<Obstacle<'a>> {
    let node = pool.typical_node();
    let is_own = |key: &str| {
        key == "metadata.name"
            || key == HOSTNAME_LABEL
            || pool.members.first().is_some_and(|it| it.labels.contains_key(key))
    };
    let mismatch = if !pool.members.is_empty() && affinity::keys(pod).any(is_own) {
        pool.nodes().try_fold(None, |_, node| affinity::mismatch(pod, node).map(Some)).flatten()
    } else {
        affinity::mismatch(pod, node)
    };
    let mut taints = pool.machine.object.spec.taints.iter().filter(|taint| taint.effect != "PreferNoSchedule");
    mismatch
        .map(Obstacle::Labels)
        .or_else(|| taints.find(|taint| !taints::tolerates(pod, taint)).map(Obstacle::Taint))
        .or_else(|| fit::shortages(requests, node, &[]).into_iter().next().map(|it| Obstacle::Size(it.resource)))
        .or_else(|| {
            features::needs(pod, node).into_iter().find(|it| it.is_declared(node) == Some(false)).map(Obstacle::Feature)
        })
}
