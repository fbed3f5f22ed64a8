//! A DaemonSet's controller makes a pod for each node that it selects and tolerates, whether or not the pod fits.

use super::beside::{Beside, shortage};
use super::obstacle::Needs;
use super::target::{TargetNode, pools_for};
use super::terms::Revision;
use super::unschedulable::REASON;
use super::{Request, rollout, wording};
use crate::base::prelude::*;
use crate::cluster::neighbours::Neighbour;
use crate::cluster::nodes::residents::host_ports;
use crate::cluster::{Node, Pool};
use crate::model::controller::Controller;
use crate::model::rollout::Pace;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

const EFFECT: &str = "Those pods stay Pending, and hold up each rolling update.";

pub(super) static PENDING: Rule = Rule {
    id: "daemon-pod-pending",
    source: Source::Scheduler,
    summary: "A DaemonSet makes pods for some nodes on which they do not fit.",
    help: "
        A DaemonSet's controller looks only at a node's labels and taints. Each pod is tied to its node, so one that is
        too large for it, or whose host port another workload holds there, stays Pending for good. It counts as
        unavailable in every rolling update. Lower the requests, use another port, or keep the DaemonSet off those nodes
        with a selector or an affinity.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: logs}
        spec:
          selector: {matchLabels: {app: logs}}
          template:
            metadata: {labels: {app: logs}}
            spec:
              containers:
                - {name: app, image: app, resources: {requests: {cpu: 2}}}  # wrong
                - {name: app, image: app, resources: {requests: {cpu: 200m}}}  # right
        ",
    )
    .on("
        {apiVersion: v1, kind: Node, metadata: {name: small}, status: {allocatable: {cpu: 1}}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: large}, status: {allocatable: {cpu: 16}}}
        "),
    upstream: Some("kubernetes/pkg/controller/daemon/daemon_controller.go: NodeShouldRunDaemonPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Whether the workload is a DaemonSet that makes pods for this pool.
pub(super) fn wants(Request { workload, pod, .. }: Request, pool: &Pool) -> bool {
    workload.controller() == Controller::DaemonSet && Needs::of_daemon(pod).obstacle(pool).is_none()
}

/// Why the pods for this pool stay Pending.
pub(super) fn pending(request: Request, TargetNode { pool, .. }: &TargetNode) -> Option<Finding> {
    let needs = Needs::of(request);
    let obstacle = needs.obstacle(pool)?;
    let (field, cause) = wording::cause(&obstacle, request.pod);
    let error = PENDING.error(field, format!("the DaemonSet makes pods for pools {cause}")).reason(REASON);
    let fix = format!("{} Or keep the DaemonSet off these nodes.", wording::fix(&obstacle, &[pool]));
    Some(error.consequence(EFFECT).fix(fix))
}

/// Why one of the pods for a pool that suits them stays Pending, now or in a rolling update.
pub(super) fn crowded(request: Request, TargetNode { pool, .. }: &TargetNode) -> Option<Finding> {
    let Request { workload, pod, cluster } = request;
    let surges = || Pace::of(workload, 1).is_some_and(|pace| pace.surge > 0);
    let is_uneven = cluster.neighbours.is_uneven(pool);
    if workload.controller() != Controller::DaemonSet
        || (pool.count == 0 && !cluster.is_stock())
        || !(is_uneven || surges())
    {
        return None;
    }
    let (needs, beside) = (Needs::of(request), Beside::of(request));
    let is_split = is_uneven || needs.tells_nodes_apart(pool);
    let all = pool.nodes().filter(|_| is_split).chain((!is_split).then(|| pool.typical_node()));
    let nodes = Vec::from_iter(
        all.filter(|node| needs.node_obstacle(pool, *node).is_none()).map(|node| (node, beside.on_node(pool, node))),
    );
    let taken = nodes.iter().find_map(|(node, held)| {
        let conflict = beside.conflict(&needs.requests, *node, held)?;
        let (field, cause) = wording::conflict(&conflict, pod, "the pods that are there");
        let error =
            PENDING.error(field, format!("the DaemonSet makes a pod for node {}, where {cause}", node.member.name));
        Some(
            error
                .reason(REASON)
                .sparing_first_pod(nodes.len() > 1)
                .consequence(EFFECT)
                .fix(wording::way_around(&conflict)),
        )
    });
    taken.or_else(|| {
        nodes
            .iter()
            .filter(|_| surges())
            .find_map(|(node, held)| beside_its_old_pod(request, &needs, pool, *node, held))
    })
}

/// With `maxSurge`, the new pod starts on the old one's node.
fn beside_its_old_pod(
    request: Request,
    needs: &Needs,
    pool: &Pool,
    node: Node,
    held: &[&Neighbour],
) -> Option<Finding> {
    let Request { workload, pod, cluster } = request;
    let mut old = Needs::of(Request { pod: workload.replaced_pods().map_or(pod, |old| &old.pod), ..request });
    if old.obstacle(pool).is_some() || old.node_obstacle(pool, node).is_some() {
        return None;
    }
    old.requests.insert("pods".into(), 1000);
    let ports = Vec::from_iter(host_ports(old.pod, &cluster.api).map(|(.., port)| port.clone()));
    let clash = Beside::of(request).clash(Revision { pod: old.pod, id: Revision::OLD }, &ports, None, Some(node));
    let conflict =
        clash.or_else(|| shortage(&needs.requests, node, held.iter().map(|it| &it.requests).chain([&old.requests])))?;
    let (field, cause) = wording::conflict(&conflict, pod, "the old pod");
    Some(rollout::hang(workload, field, &cause, 0, true))
}

/// Finds a running workload that is in the way on whichever node it has, since the DaemonSet covers all of those.
pub(super) fn check(request: Request) -> Option<Finding> {
    let Request { workload, pod, cluster } = request;
    if workload.controller() != Controller::DaemonSet || cluster.is_stock() {
        return None;
    }
    let (beside, daemon) = (Beside::of(request), Needs::of_daemon(pod));
    beside.rivals().into_iter().filter(|it| !it.is_daemon && it.pinned_to.is_none()).find_map(|other| {
        let covers = |pool: &Pool| wants(request, pool) && !daemon.tells_nodes_apart(pool);
        let usable = pools_for(pod, cluster).iter().filter(|pool| other.may_use_some(pool));
        let clashes = usable.map(|pool| beside.clash_with(other, Some(pool.typical_node())).filter(|_| covers(pool)));
        let conflict = clashes.collect::<Option<Vec<_>>>()?.pop()?;
        let (field, cause) = wording::conflict(&conflict, pod, "");
        let error = PENDING.error(field, format!("the DaemonSet makes pods for nodes where {cause}"));
        Some(error.reason(REASON).sparing_first_pod(true).consequence(EFFECT).fix(wording::way_around(&conflict)))
    })
}
