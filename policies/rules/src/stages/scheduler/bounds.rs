//! How many replicas each constraint lets run, with the others taken to hinder nothing. So a shortage is certain.

use super::beside::with_a_pod;
use super::layout::{Block, Layout};
use super::obstacle::{Needs, strict_spread};
use super::terms::{Revision, is_per_replica};
use super::{Request, wording};
use crate::base::prelude::*;
use crate::base::words::counted;
use crate::cluster::nodes::residents::host_ports;
use crate::cluster::placement::{affinity, taints};
use crate::cluster::{HOSTNAME_LABEL, Node, Pool};
use crate::model::pod::Pod;

/// The most replicas that one constraint lets run.
pub(super) struct Bound {
    pub replicas: u64,
    pub cause: String,
    pub field: FieldPath,
}

pub(super) fn tightest(Request { pod, cluster, .. }: Request, needs: &Needs, layout: &Layout) -> Option<Bound> {
    let (blocks, own) = (&layout.blocks, Revision { pod, id: Revision::NEW });
    let total = |most_each: u64| sum(blocks.iter().map(|block| block.count * block.each.min(most_each)));
    let nodes = counted(total(1), "node");
    let usable = blocks.iter().find(|block| block.each > 0);
    let resource = usable.map_or("pods", |block| block.fitting(needs).1);
    let beside =
        if usable.is_some_and(|block| !block.held.is_empty()) { ", beside the pods that are there" } else { "" };
    let cause = format!("too little {} on {nodes}{beside}", wording::noun(resource));
    let mut bounds = vec![Bound { replicas: total(u64::MAX), cause, field: wording::resource_field(pod, resource) }];
    for (resource, left) in &layout.left_in_all {
        let amount = with_a_pod(&needs.requests).find(|(name, _)| name == resource)?.1;
        let cause = format!("the other workloads leave too little {} on {nodes}", wording::noun(resource));
        let replicas = u64::try_from(left.checked_div(amount)?).unwrap_or(u64::MAX);
        bounds.push(Bound { replicas, cause, field: wording::resource_field(pod, resource) });
    }

    let mut most_each = u64::MAX;
    if let Some((container, index, port)) = host_ports(pod, &cluster.api).next() {
        let cause = format!("each needs host port {} on one of {nodes}", port.host_port.unwrap_or_default());
        bounds.push(Bound { replicas: total(1), cause, field: path!(container.path(), ports[index]) });
        most_each = 1;
    }
    for it in own.required_terms().filter(|it| own.term_selects(it.term, own, cluster) == Some(true)) {
        let key = &it.term.topology_key;
        let Domains { sizes, unlabelled } = Domains::of(blocks.iter(), key, most_each);
        let (replicas, cause) = if it.is_anti {
            let apart = sum(sizes.iter().map(|(size, count)| count * size.min(&1)));
            (apart.saturating_add(unlabelled), format!("anti-affinity allows one for each {key}"))
        } else {
            let together = sizes.iter().map(|(size, _)| *size).max().unwrap_or_default();
            (together, format!("affinity keeps them all in one {key}"))
        };
        bounds.push(Bound { replicas, cause, field: it.path() });
    }
    bounds.extend(strict_spread(pod).filter_map(|(field, it)| spread_bound(needs, blocks, it, field, most_each)));
    bounds.into_iter().min_by_key(|bound| bound.replicas)
}

/// How many replicas a spread constraint has room for.
///
/// The emptiest domain holds the others back, also if the pod cannot use its nodes.
fn spread_bound(
    needs: &Needs,
    blocks: &[Block],
    constraint: &v1::TopologySpreadConstraint,
    field: FieldPath,
    most_each: u64,
) -> Option<Bound> {
    let (pod, own) = (needs.pod, Revision { pod: needs.pod, id: Revision::NEW });
    if !own.spread_counts(constraint, own)
        || is_per_replica(constraint.label_selector.as_ref(), &constraint.match_label_keys)
    {
        return None;
    }
    // A pool that has no nodes and that the pod cannot use will get none.
    let is_counted = |block: &&Block| {
        is_spread_over(pod, constraint, block.pool, block.node) && (block.pool.count > 0 || block.each > 0)
    };
    let (key, skew) = (&constraint.topology_key, u64::try_from(constraint.max_skew).ok()?);
    let Domains { sizes, .. } = Domains::of(blocks.iter().filter(is_counted), key, most_each);
    let domains = sum(sizes.iter().map(|(_, count)| *count));
    let (emptiest, why) = match sizes.iter().map(|(size, _)| *size).min()? {
        _ if constraint.min_domains.is_some_and(|fewest| domains < fewest.unsigned_abs().into()) => {
            (0, format!("there are only {domains} of the minDomains"))
        }
        0 => (0, "it counts nodes that the pod cannot use".into()),
        size => (size, format!("the smallest holds {size}")),
    };
    let replicas =
        sum(sizes.iter().map(|(size, count)| count.saturating_mul(emptiest.saturating_add(skew).min(*size))));
    Some(Bound { replicas, cause: format!("the spread over {key} allows a skew of {skew}, and {why}"), field })
}

/// Whether a spread constraint counts a node.
pub(super) fn is_spread_over(pod: &Pod, constraint: &v1::TopologySpreadConstraint, pool: &Pool, node: Node) -> bool {
    let has_key = |(_, it): (_, &v1::TopologySpreadConstraint)| {
        it.topology_key == HOSTNAME_LABEL || affinity::may_have(node, &it.topology_key)
    };
    strict_spread(pod).all(has_key)
        && (constraint.node_affinity_policy.text() == "Ignore" || affinity::mismatch(pod, node).is_none())
        && (constraint.node_taints_policy.text() != "Honor" || taints::barring(pod, pool).is_none())
}

/// The nodes by the value of one label.
struct Domains {
    /// How many replicas a domain holds, and how many such domains there are.
    sizes: Vec<(u64, u64)>,
    /// How many the nodes without the label hold.
    unlabelled: u64,
}

impl Domains {
    fn of<'a>(blocks: impl Iterator<Item = &'a Block<'a>>, key: &str, most_each: u64) -> Self {
        let (mut sizes, mut shared) = (Vec::new(), BTreeMap::<_, u64>::new());
        for block in blocks.filter(|block| block.count > 0) {
            let each = block.each.min(most_each);
            if block.pool.varies_in(key) {
                sizes.push((each, block.count));
            } else {
                let size = shared.entry(block.node.label(key)).or_default();
                *size = size.saturating_add(each * block.count);
            }
        }
        let unlabelled = shared.remove(&None).unwrap_or_default();
        sizes.extend(shared.into_values().map(|size| (size, 1)));
        Self { sizes, unlabelled }
    }
}

fn sum(numbers: impl Iterator<Item = u64>) -> u64 {
    numbers.fold(0, u64::saturating_add)
}
