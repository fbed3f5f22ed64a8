//! Whether the pools hold all of a workload's replicas at once, and the further pod of a rolling update.

use super::beside::Beside;
use super::bounds::{Bound, tightest};
use super::layout::{self, Layout};
use super::obstacle::{Needs, strict_spread};
use super::placing::Placing;
use super::target::pools_for;
use super::unschedulable::{REASON, unschedulable};
use super::{Request, rollout};
use crate::base::prelude::*;
use crate::base::words::counted;
use crate::cluster::nodes::residents::host_ports;
use crate::model::controller::Controller;
use crate::model::rollout::Pace;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static MUST_GROW: Rule = Rule {
    id: "too-few-nodes",
    source: Source::Scheduler,
    summary: "The nodes that the pools have today cannot hold all the replicas.",
    help: "
        Requests, host ports, required anti-affinity and spread constraints each limit how many replicas a node or a
        zone takes, and so do the other workloads. No order of placement finds room for all, and the rest stay Pending
        until a pool grows. Give a NodePool a `maxCount` to say how far it does: within that there is no finding, and
        beyond it the workload is `unschedulable`.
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

pub(super) fn check(request: Request) -> Option<Finding> {
    let Request { workload, cluster, .. } = request;
    let replicas = workload.replicas();
    if workload.controller() == Controller::DaemonSet || cluster.is_stock() || replicas == 0 {
        return None;
    }
    let needs = Needs::of_any_replica(request);
    if has_room_to_spare(request, &needs) {
        return None;
    }
    let placing = Placing::new(request, &needs);
    let layout = Layout::of(request, &needs, |pool| placing.tells_nodes_apart(pool))?;
    let bound = tightest(request, &needs, &layout)?;
    let shortage = match bound.replicas {
        0 => placing.install(&layout).or(Some(bound)),
        room if room < replicas.into() => Some(bound),
        _ => placing.install(&layout),
    };
    if let Some(shortage) = shortage {
        return Some(too_few(shortage, replicas, layout.is_limited));
    }
    let pace =
        Pace::of(workload, replicas).filter(|pace| pace.needs_an_extra_pod() || workload.replaced_pods().is_some())?;
    let Bound { replicas: ready, cause, field } = placing.update(&layout, pace)?;
    Some(rollout::hang(workload, field, &cause, ready, layout.is_limited))
}

/// Whether a pod that only asks for resources plainly fits once more than it has replicas. Most do, on the first pool.
fn has_room_to_spare(request: Request, needs: &Needs) -> bool {
    let (Request { workload, pod, cluster }, beside) = (request, Beside::of(request));
    let is_plain = workload.replaced_pods().is_none()
        && workload.spec.volume_claim_templates.is_empty()
        && !cluster.neighbours.has_shares()
        && beside.revision().required_terms().next().is_none()
        && strict_spread(pod).next().is_none()
        && host_ports(pod, &cluster.api).next().is_none();
    let open = pools_for(pod, cluster).iter().filter(|pool| needs.obstacle(pool).is_none());
    let mut room =
        open.flat_map(|pool| layout::blocks(needs, beside, pool, true, false)).scan(0, |room: &mut u64, block| {
            *room = room.saturating_add(block.count * block.each);
            Some(*room)
        });
    is_plain && room.any(|room| room > workload.replicas().into())
}

fn too_few(Bound { replicas: room, cause, field }: Bound, replicas: u32, is_limited: bool) -> Finding {
    let message = format!("there is room for {room} of {}: {cause}", counted(replicas.into(), "replica"));
    let fix = if replicas > 1 {
        "Run fewer replicas, relax this constraint, or add nodes."
    } else {
        "Relax this constraint, or add nodes."
    };
    let waiting = if room > 0 { "The other replicas stay Pending" } else { "The pod stays Pending" };
    if is_limited {
        unschedulable(field, message).sparing_first_pod(room > 0).consequence(format!("{waiting}.")).fix(fix)
    } else {
        MUST_GROW.warning(field, message).reason(REASON).consequence(format!("{waiting} until a pool grows.")).fix(fix)
    }
}
