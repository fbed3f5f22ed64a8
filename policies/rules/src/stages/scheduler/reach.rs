//! The pools that a pod reaches.

use super::obstacle::Needs;
use super::target::{Fit, TargetNode, pools_for, selects};
use super::unschedulable::unschedulable;
use super::{Request, daemons, doubt, wording};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{Cluster, Pool};
use crate::model::Finding;
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;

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
