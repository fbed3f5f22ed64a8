//! A DaemonSet's controller makes a pod for each node that it selects and tolerates, whether or not the pod fits.

use super::obstacle::Needs;
use super::target::TargetNode;
use super::unschedulable::REASON;
use super::{Request, wording};
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::controller::Controller;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static PENDING: Rule = Rule {
    id: "daemon-pod-pending",
    source: Source::Scheduler,
    summary: "A DaemonSet makes pods for some nodes on which they do not fit.",
    help: "
        A DaemonSet's controller looks only at a node's labels and taints. Each pod is tied to its node, so one that is
        too large for it stays Pending for good, and counts as unavailable in every rolling update. Lower the requests,
        or keep the DaemonSet off those nodes with a selector or an affinity.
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
    Some(error.consequence("Those pods stay Pending, and hold up each rolling update.").fix(fix))
}
