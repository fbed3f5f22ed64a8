//! The nodes that a workload's replicas are counted against, in blocks of like ones.

use super::beside::{Beside, left, with_a_pod};
use super::obstacle::Needs;
use super::target::pools_for;
use super::{Request, doubt};
use crate::base::prelude::*;
use crate::base::quantity::Milli;
use crate::cluster::neighbours::Neighbour;
use crate::cluster::{Cluster, Growth, Node, Pool};
use crate::model::pod::placement::only_node;

/// Nodes that are alike for this pod.
pub(super) struct Block<'a> {
    pub pool: &'a Pool,
    pub node: Node<'a>,
    pub count: u64,
    /// How many replicas each takes.
    pub each: u64,
    /// Whether the pod can use some node of the pool.
    pub is_open: bool,
    /// The pods that each is certain to hold.
    pub held: Vec<&'a Neighbour>,
}

pub(super) struct Layout<'a> {
    pub blocks: Vec<Block<'a>>,
    /// Whether no further node can come for the pod.
    pub is_limited: bool,
    /// What all open pools together have left of each resource that the pod asks for, beside the neighbours that can
    /// use no others.
    pub left_in_all: Vec<(&'a str, Milli)>,
}

impl<'a> Layout<'a> {
    /// `None` if the pod reaches no pool, or one that can take any number. With `is_split`, a pool's nodes stand singly.
    pub fn of(request: Request<'a>, needs: &'a Needs<'a>, is_split: impl Fn(&Pool) -> bool) -> Option<Self> {
        let (Request { pod, cluster, .. }, beside) = (request, Beside::of(request));
        let pools = Vec::from_iter(pools_for(pod, cluster).iter().map(|pool| (pool, needs.obstacle(pool).is_none())));
        let open = || pools.iter().filter(|(_, is_open)| *is_open).map(|(pool, _)| *pool);
        let may_suit = |(pool, is_open): &(&Pool, bool)| !is_open && doubt::may_suit(needs, pool);
        if open().next().is_none() || open().any(|pool| is_elastic(pool, cluster)) || pools.iter().any(may_suit) {
            return None;
        }
        let of_pool = |&(pool, is_open): &(&'a Pool, bool)| blocks(needs, beside, pool, is_open, is_split(pool));
        let blocks = Vec::from_iter(pools.iter().flat_map(of_pool));
        let names = BTreeSet::from_iter(open().map(|pool| pool.name.as_str()));
        let confined = cluster.neighbours.confined(|name| names.contains(name), beside.order, pod.spec.priority);
        let left_of = |(resource, _)| {
            let on = |block: &Block| Some(block.left(resource)?.saturating_mul(block.count.into()));
            let in_all = blocks
                .iter()
                .filter(|block| block.is_open)
                .try_fold(0, |sum: Milli, it| Some(sum.saturating_add(on(it)?)))?;
            Some((resource, in_all.saturating_sub(*confined.get(resource)?).max(0)))
        };
        let is_named = only_node(pod).is_some() && open().all(|pool| !pool.has_unnamed_nodes());
        Some(Self {
            left_in_all: with_a_pod(&needs.requests).filter_map(left_of).collect(),
            is_limited: is_named || open().all(|pool| has_limit(pool, cluster)),
            blocks,
        })
    }
}

impl Block<'_> {
    /// What one of the nodes has left of a resource.
    pub fn left(&self, resource: &str) -> Option<Milli> {
        left(resource, self.pool.typical_node(), self.held.iter().map(|it| &it.requests))
    }

    /// How many replicas' requests one of the nodes holds, and the resource that it runs out of.
    pub fn fitting<'n>(&self, needs: &'n Needs) -> (u64, &'n str) {
        let counts = with_a_pod(&needs.requests)
            .filter_map(|(name, amount)| Some((self.left(name)?.checked_div(amount)?, name)));
        let (count, resource) = counts.min().unwrap_or((i128::MAX, "pods"));
        (u64::try_from(count.clamp(0, u32::MAX.into())).unwrap_or_default(), resource)
    }
}

pub(super) fn has_limit(pool: &Pool, cluster: &Cluster) -> bool {
    match pool.growth {
        Growth::Unstated | Growth::OnDemand => cluster.assumptions.complete,
        Growth::UpTo(_) => true,
        Growth::Uncounted => false,
    }
}

/// A pool without nodes or without a count is there to be grown.
pub(super) fn is_elastic(pool: &Pool, cluster: &Cluster) -> bool {
    !has_limit(pool, cluster) && (pool.count == 0 || pool.growth == Growth::Uncounted)
}

/// One pool's blocks, at the size to which it is known to grow.
pub(super) fn blocks<'a>(
    needs: &'a Needs<'a>,
    beside: Beside<'a>,
    pool: &'a Pool,
    is_open: bool,
    is_split: bool,
) -> impl Iterator<Item = Block<'a>> {
    let size = u64::from(match pool.growth {
        Growth::UpTo(most) if !beside.cluster.assumptions.complete => most,
        _ => pool.count,
    });
    let tells_apart = needs.tells_nodes_apart(pool);
    let suits = move |node| is_open && (!tells_apart || needs.node_obstacle(pool, node).is_none());
    let block = move |node, count, held: Vec<&'a Neighbour>| {
        let mut block = Block { pool, node, count, each: 0, is_open, held };
        if suits(node) && block.held.iter().all(|other| beside.clash_with(other, Some(node)).is_none()) {
            block.each = block.fitting(needs).0;
        }
        block
    };
    let named =
        if is_split || tells_apart || beside.cluster.neighbours.is_uneven(pool) { pool.members.len() } else { 0 };
    let unnamed = size.saturating_sub(named as u64);
    // Further nodes are like the best one, unless the pod asks for that by name.
    let rest = core::iter::once_with(move || match named {
        0 => Some(pool.typical_node()),
        _ => pool
            .nodes()
            .find(|node| suits(*node) || !is_open)
            .filter(|_| unnamed > 0 && (only_node(needs.pod).is_none() || pool.has_unnamed_nodes())),
    });
    let singles = pool.nodes().take(named).map(move |node| block(node, 1, beside.on_node(pool, node)));
    singles.chain(rest.flatten().map(move |node| block(node, unnamed, beside.on_pool(pool))))
}
