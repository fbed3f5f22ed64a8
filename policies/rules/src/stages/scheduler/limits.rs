//! A workload's replicas against the `limits` of Karpenter's NodePools.

use super::Request;
use super::obstacle::Needs;
use super::unschedulable::unschedulable;
use crate::base::prelude::*;
use crate::base::quantity::Milli;
use crate::base::words::{counted, some_of};
use crate::cluster::nodes::karpenter;
use crate::cluster::placement::room;
use crate::cluster::{Cluster, Pool};
use crate::model::Finding;

/// Finds a resource of which the replicas need more than all the pools that they reach may have.
pub(super) fn check(request: Request) -> Option<Finding> {
    let Request { workload, pod, cluster } = request;
    let replicas = u64::from(workload.replicas());
    if replicas < 2 || cluster.pools.iter().all(|pool| pool.machine.choices.is_none()) {
        return None;
    }
    let needs = Needs::of(request);
    let open = cluster.pools.iter().filter(|pool| needs.obstacle(pool).is_none());
    let makers: BTreeSet<&String> = open.map(|pool| karpenter::maker(&pool.machine)).collect::<Option<_>>()?;
    let room_by = |(resource, amount): (&'_ String, &Milli)| {
        let each = makers.iter().map(|maker| total(cluster, maker, resource)?.checked_div(*amount));
        Some((u64::try_from(each.sum::<Option<Milli>>()?).ok()?, resource.clone()))
    };
    let (room, resource) =
        needs.requests.iter().filter_map(room_by).min().filter(|(room, _)| (1..replicas).contains(room))?;
    let (wanted, pools) = (counted(replicas, "replica"), some_of(&Vec::from_iter(makers.into_iter().cloned())));
    let message = format!("there is room for {room} of {wanted}: Karpenter limits the {resource} of {pools}");
    let finding = unschedulable(room::request_field(pod, &resource), message).sparing_first_pod(true);
    Some(
        finding
            .consequence("The other replicas stay Pending.")
            .fix("Run fewer or smaller replicas, or raise the limit."),
    )
}

/// The most of a resource that a NodePool's nodes have together. Those that exist stay when the limit is lowered.
fn total(cluster: &Cluster, maker: &String, resource: &str) -> Option<Milli> {
    let its_pools = || cluster.pools.iter().filter(|pool| karpenter::maker(&pool.machine) == Some(maker));
    let limit = its_pools().find_map(|pool| pool.machine.choices.as_ref()?.limits.get(resource))?;
    let of_nodes = |pool: &Pool| Some(pool.typical_node().allocatable(resource)?.saturating_mul(pool.count.into()));
    let existing = its_pools().filter(|pool| pool.count > 0).map(of_nodes).sum::<Option<Milli>>()?;
    Some(existing.max(*limit))
}
