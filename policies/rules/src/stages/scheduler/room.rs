//! Whether the pools hold all of a workload's replicas at once.
//!
//! Each constraint gives an upper bound, with the others taken to hinder nothing. So a shortage is certain.

use super::companions::selects_its_own;
use super::obstacle::{Needs, barring_taint, strict_spread};
use super::target::pools_for;
use super::unschedulable::{REASON, unschedulable};
use super::{Request, doubt};
use crate::base::prelude::*;
use crate::base::selector::{self, LabelSelector};
use crate::base::words::counted;
use crate::cluster::nodes::residents::host_ports;
use crate::cluster::placement::{affinity, room};
use crate::cluster::{Growth, HOSTNAME_LABEL, Node, Pool};
use crate::model::controller::Controller;
use crate::model::pod::placement::pod_terms;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static MUST_GROW: Rule = Rule {
    id: "too-few-nodes",
    source: Source::Scheduler,
    summary: "The nodes that the pools have today cannot hold all the replicas, even when empty.",
    help: "
        Requests, host ports, required anti-affinity and spread constraints each limit how many replicas a node or a
        zone takes. The rest stay Pending until a pool grows. Give a NodePool a `maxCount` to say how far it does: within
        that there is no finding, and beyond it the workload is `unschedulable`.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: ingress}
        spec:
          replicas: 3  # wrong
          replicas: 2  # right
          selector: {matchLabels: {app: ingress}}
          template:
            metadata: {labels: {app: ingress}}
            spec:
              containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
        ",
    )
    .on_pool("count: 2"),
    upstream: Some("kubernetes/pkg/scheduler/schedule_one.go: Scheduler.findNodesThatFitPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Labels that differ from one replica to the next, so that a selector on them matches no other.
const REPLICA_LABELS: [&str; 2] = ["statefulset.kubernetes.io/pod-name", "apps.kubernetes.io/pod-index"];

/// Nodes that are alike for this pod.
struct Block<'a> {
    pool: &'a Pool,
    node: Node<'a>,
    count: u64,
    /// How many replicas each takes.
    each: u64,
}

/// The most replicas that one constraint lets run.
struct Bound {
    replicas: u64,
    cause: String,
    field: FieldPath,
}

pub(super) fn check(request: Request) -> Option<Finding> {
    let Request { workload, pod, cluster } = request;
    let (replicas, is_complete) = (u64::from(workload.replicas()), cluster.assumptions.complete);
    if workload.controller() == Controller::DaemonSet || cluster.is_stock() || (replicas < 2 && !is_complete) {
        return None;
    }
    let (needs, pools) = (Needs::of(request), pools_for(pod, cluster));
    let is_open: Vec<bool> = pools.iter().map(|pool| needs.obstacle(pool).is_none()).collect();
    let open = || pools.iter().zip(&is_open).filter(|(_, is_open)| **is_open).map(|(pool, _)| pool);
    let has_limit = |pool: &Pool| match pool.growth {
        Growth::Unstated | Growth::OnDemand => is_complete,
        Growth::UpTo(_) => true,
        Growth::Uncounted => false,
    };
    let is_limited = open().all(has_limit);
    // A pool without nodes or without a count is there to be grown.
    let is_elastic = |pool: &Pool| !has_limit(pool) && (pool.count == 0 || pool.growth == Growth::Uncounted);
    if open().next().is_none() || open().any(is_elastic) {
        return None;
    }
    let size = |pool: &Pool| match pool.growth {
        Growth::UpTo(most) if !is_complete => most,
        _ => pool.count,
    };
    let blocks = pools.iter().zip(&is_open).flat_map(|(pool, is_open)| blocks(&needs, pool, size(pool), *is_open));
    let Bound { replicas: room, cause, field } = tightest(request, &needs, &blocks.collect::<Vec<_>>())?;
    let may_suit = |(pool, is_open): (&Pool, &bool)| !is_open && doubt::may_suit(&needs, pool);
    if room >= replicas || pools.iter().zip(&is_open).any(may_suit) {
        return None;
    }
    let message = format!("there is room for {room} of {}: {cause}", counted(replicas, "replica"));
    let fix = "Run fewer replicas, relax this constraint, or add nodes.";
    Some(if is_limited {
        unschedulable(field, message)
            .sparing_first_pod(room > 0)
            .consequence("The other replicas stay Pending.")
            .fix(fix)
    } else {
        let finding = MUST_GROW.warning(field, message).reason(REASON);
        finding.consequence("The other replicas stay Pending until a pool grows.").fix(fix)
    })
}

fn blocks<'a>(needs: &Needs, pool: &'a Pool, size: u32, is_open: bool) -> Vec<Block<'a>> {
    let fitting = if is_open { fitting(needs, pool.typical_node()).0 } else { 0 };
    if !needs.tells_nodes_apart(pool) {
        return vec![Block { pool, node: pool.typical_node(), count: size.into(), each: fitting }];
    }
    let block = |node, count| {
        let each = if needs.placement_obstacle(node).is_none() { fitting } else { 0 };
        Block { pool, node, count, each }
    };
    let unnamed = u64::from(size).saturating_sub(pool.members.len() as u64);
    let like_the_best = pool.nodes().find(|node| needs.placement_obstacle(*node).is_none());
    let rest = like_the_best.filter(|_| unnamed > 0).map(|node| block(node, unnamed));
    pool.nodes().map(|node| block(node, 1)).chain(rest).collect()
}

/// How many replicas an empty node holds, and the resource that it runs out of.
fn fitting<'a>(needs: &'a Needs, node: Node) -> (u64, &'a str) {
    let requests = needs.requests.iter().map(|(name, amount)| (name.as_str(), *amount)).chain([("pods", 1000)]);
    let counts = requests.filter_map(|(name, amount)| Some((node.allocatable(name)?.checked_div(amount)?, name)));
    let (count, resource) = counts.min().unwrap_or((i128::MAX, "pods"));
    (u64::try_from(count.clamp(0, u32::MAX.into())).unwrap_or_default(), resource)
}

fn tightest(Request { pod, cluster, .. }: Request, needs: &Needs, blocks: &[Block]) -> Option<Bound> {
    let total = |most_each: u64| sum(blocks.iter().map(|block| block.count * block.each.min(most_each)));
    let nodes = counted(total(1), "node");
    let resource =
        blocks.iter().find(|block| block.each > 0).map_or("pods", |block| fitting(needs, block.pool.typical_node()).1);
    let field = if resource == "pods" { FieldPath::ROOT } else { room::request_field(pod, resource) };
    let mut bounds =
        vec![Bound { replicas: total(u64::MAX), cause: format!("too little {resource} on {nodes}"), field }];

    let mut most_each = u64::MAX;
    if let Some((container, index, port)) = host_ports(pod, &cluster.api).next() {
        let cause = format!("each needs host port {} on one of {nodes}", port.host_port.unwrap_or_default());
        bounds.push(Bound { replicas: total(1), cause, field: path!(container.path(), ports[index]) });
        most_each = 1;
    }
    for it in pod_terms(pod).into_iter().filter(|it| it.weight.is_none()) {
        let (term, key) = (it.term, &it.term.topology_key);
        if !selects_its_own(term, pod, cluster) || is_per_replica(term.label_selector.as_ref(), &term.match_label_keys)
        {
            continue;
        }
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
    let (pod, selector) = (needs.pod, constraint.label_selector.as_ref()?);
    let counts_itself =
        !selector::is_empty(selector) && selector::matches(selector, |key| pod.metadata.labels.entry_of(key));
    if !counts_itself || is_per_replica(Some(selector), &constraint.match_label_keys) {
        return None;
    }
    let is_counted = |block: &&Block| {
        let has_key = |(_, it): (_, &v1::TopologySpreadConstraint)| {
            it.topology_key == HOSTNAME_LABEL || affinity::may_have(block.node, &it.topology_key)
        };
        // A pool that has no nodes and that the pod cannot use will get none.
        (block.pool.count > 0 || block.each > 0)
            && strict_spread(pod).all(has_key)
            && (constraint.node_affinity_policy.text() == "Ignore" || affinity::mismatch(pod, block.node).is_none())
            && (constraint.node_taints_policy.text() != "Honor" || barring_taint(pod, block.pool).is_none())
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

fn is_per_replica(selector: Option<&LabelSelector>, matched_keys: &Option<Vec<String>>) -> bool {
    let mut keys = selector.into_iter().flat_map(selector::keys).chain(matched_keys.items());
    keys.any(|key| REPLICA_LABELS.contains(&key.as_str()))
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
