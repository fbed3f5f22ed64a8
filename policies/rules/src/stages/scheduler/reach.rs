//! The pools that a pod reaches.

use super::obstacle::Needs;
use super::{REASON, Request, daemons, doubt, wording};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::residents::Resident;
use crate::cluster::placement::affinity;
use crate::cluster::{Cluster, Node, Pool};
use crate::model::kinds::Controller;
use crate::model::pod::Pod;
use crate::model::pod::placement::names_windows;
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(super) static UNSCHEDULABLE: Rule = Rule {
    id: "unschedulable",
    source: Source::Scheduler,
    summary: "No pool suits the pod's placement, size and volumes, or the pools have no room for all its replicas.",
    help: "
        The pod stays Pending, with a FailedScheduling event. podfate judges each pool as if its nodes were empty, so
        waiting for other pods to leave will not help. The finding names what excludes each pool. Replicas are counted
        against a pool's `maxCount`, and under `--complete` against its `count`.

        This fails a run. It is unknown instead if the cluster files show an autoscaler with an empty group that they do
        not describe, or a pool that says nothing of the label in question. A pool that is scaled to zero has no Node
        to show it, so describe it as a NodePool with `count: 0`.
    ",
    example: Example::pod(
        "
        nodeSelector: {disk: nvme}  # wrong
        nodeSelector: {disk: ssd}  # right
        containers: [{name: app, image: nginx}]
        ",
    )
    .on_pool(
        "
        node: {metadata: {labels: {disk: ssd}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/scheduler/schedule_one.go: Scheduler.findNodesThatFitPod"),
    denial: Denial::Never,
};

/// A node that a pod may land on.
#[derive(Clone, Copy)]
pub(crate) struct TargetNode<'a> {
    pub pool: &'a Pool,
    pub node: Node<'a>,
    /// Whether the pod comes here without the scheduler.
    pub is_bound: bool,
    pub residents: &'a [Resident],
    pub(super) fit: Fit,
}

/// How the pod comes to be judged on a pool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Certain,
    /// No pool suits it for certain, and this one leaves a label open.
    Doubtful,
    /// A DaemonSet makes it for this pool, where it does not fit.
    Pending,
}

impl<'a> TargetNode<'a> {
    /// Any node of the pool, picked by the scheduler.
    pub fn scheduled(pool: &'a Pool) -> Self {
        Self { pool, node: pool.typical_node(), is_bound: false, residents: &[], fit: Fit::Certain }
    }

    /// Any node of the pool, without the scheduler.
    pub fn bound(pool: &'a Pool) -> Self {
        Self { is_bound: true, ..Self::scheduled(pool) }
    }

    pub fn named(cluster: &'a Cluster, name: &str) -> Option<Self> {
        let (pool, node) = cluster.node(name)?;
        Some(Self { pool, node, is_bound: true, residents: cluster.residents(name), fit: Fit::Certain })
    }

    pub fn is_doubtful(&self) -> bool {
        self.fit == Fit::Doubtful
    }
}

/// The pools to consider: all of them, or the one stock node that the pod asks for.
pub(crate) fn pools_for<'a>(pod: &Pod, cluster: &'a Cluster) -> &'a [Pool] {
    let [linux, windows] = cluster.pools.as_slice() else { return &cluster.pools };
    if !cluster.is_stock() {
        return &cluster.pools;
    }
    let wants_windows = selects(pod, windows) && (!selects(pod, linux) || names_windows(pod));
    core::slice::from_ref(if wants_windows { windows } else { linux })
}

fn selects(pod: &Pod, pool: &Pool) -> bool {
    affinity::mismatch(pod, pool.typical_node()).is_none()
}

/// Where the pod may land, or why there is no such place.
pub(crate) fn reach<'a>(request: Request<'a>) -> Result<Vec<TargetNode<'a>>, Vec<Finding>> {
    find(request).map_err(|causes| causes.into_iter().map(|cause| doubt::weigh(request, cause)).collect())
}

fn find<'a>(request: Request<'a>) -> Result<Vec<TargetNode<'a>>, Vec<Finding>> {
    let Request { pod, cluster, .. } = request;
    let pools = pools_for(pod, cluster);
    if let Some(name) = pod.spec.node_name.given() {
        return reach_by_name(pod, name, pools, cluster);
    }
    let needs = Needs::of(request);
    let mut targets = Vec::new();
    for pool in pools {
        match needs.obstacle(pool) {
            None => targets.push(TargetNode::scheduled(pool)),
            Some(_) if daemons::wants(request, pool) => {
                targets.push(TargetNode { fit: Fit::Pending, ..TargetNode::scheduled(pool) });
            }
            Some(_) => {}
        }
    }
    if targets.iter().any(|target| target.fit == Fit::Certain) {
        return Ok(targets);
    }
    let doubtful: Vec<&Pool> =
        pools.iter().filter(|pool| targets.is_empty() && doubt::may_suit(&needs, pool)).collect();
    if doubtful.is_empty() {
        let closed: Vec<_> = pools.iter().filter_map(|pool| Some((needs.obstacle(pool)?, pool))).collect();
        return Err(wording::findings(pod, &closed));
    }
    Ok(doubtful.into_iter().map(|pool| TargetNode { fit: Fit::Doubtful, ..TargetNode::scheduled(pool) }).collect())
}

/// How many nodes get a pod, if `workload` is a DaemonSet.
pub(crate) fn nodes_covered(workload: &WorkloadObject, pod: &Pod, cluster: &Cluster) -> u32 {
    if workload.controller() != Controller::DaemonSet {
        return 0;
    }
    let needs = Needs::of_daemon(pod);
    let is_open = |pool: &&Pool| needs.obstacle(pool).is_none();
    pools_for(pod, cluster).iter().filter(is_open).map(|pool| pool.count).fold(0, u32::saturating_add)
}

pub(super) fn unschedulable(field: FieldPath, message: String) -> Finding {
    UNSCHEDULABLE.warning(field, message).reason(REASON).consequence("No node runs the pod.")
}

fn reach_by_name<'a>(
    pod: &Pod,
    name: &str,
    pools: &'a [Pool],
    cluster: &'a Cluster,
) -> Result<Vec<TargetNode<'a>>, Vec<Finding>> {
    if let Some(target) = TargetNode::named(cluster, name) {
        return Ok(vec![target]);
    }
    // The node may be any that nobody named. One that the pod does not select would be an unlikely guess.
    let unnamed = pools.iter().filter(|pool| pool.has_unnamed_nodes());
    let (selected, others): (Vec<_>, Vec<_>) = unnamed.partition(|pool| selects(pod, pool));
    let possible = if selected.is_empty() { others } else { selected };
    if possible.is_empty() {
        let finding = unschedulable(path!(spec.nodeName), format!("the cluster has no node {}", quote(name)));
        return Err(vec![finding.reason("").fix("Name a node that exists, or remove nodeName.")]);
    }
    let residents = cluster.residents(name);
    Ok(possible.into_iter().map(|pool| TargetNode { residents, ..TargetNode::bound(pool) }).collect())
}
