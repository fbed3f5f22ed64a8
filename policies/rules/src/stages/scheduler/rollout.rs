//! A rolling update that never ends, since the old pods stay until new ones are ready.

use super::unschedulable::REASON;
use crate::base::prelude::*;
use crate::base::words::counted;
use crate::model::rollout::way_to_make_room;
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static HANGS: Rule = Rule {
    id: "rollout-hangs",
    source: Source::Scheduler,
    summary: "A rolling update's new pod finds no place while the old pods stay.",
    help: "
        By default a Deployment of up to three replicas takes no old pod away before a new one is ready, and neither does
        a DaemonSet with `maxSurge`. If an old pod holds the room, the host port, the place that an anti-affinity or a
        spread allows, or a `ReadWriteOncePod` claim, each waits for the other for good.

        It is an error if the manifest changes the template of a workload that runs now, and no order of placement ends
        the update. It is a warning if a pool may grow, and if only a later update would hang.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: ingress}
        spec:
          replicas: 2
          strategy: {rollingUpdate: {maxUnavailable: 1}}  # right
          selector: {matchLabels: {app: ingress}}
          template:
            metadata: {labels: {app: ingress}}
            spec:
              containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
        ",
    )
    .on_pool("count: 2"),
    upstream: Some("kubernetes/pkg/controller/deployment/rolling.go: DeploymentController.rolloutRolling"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The finding for an update that stops with `ready` new pods. With `is_certain`, no further node would help.
pub(super) fn hang(workload: &WorkloadObject, field: FieldPath, cause: &str, ready: u64, is_certain: bool) -> Finding {
    let when =
        if ready == 0 { "the first new pod".into() } else { format!("after {}, the next", counted(ready, "new pod")) };
    let message = format!("{when} of a rolling update finds no place: {cause}");
    let unless = if is_certain { "" } else { ", unless a pool grows" };
    let finding = match workload.replaced_pods() {
        Some(_) if is_certain => HANGS.error(field, message).sparing_first_pod(ready > 0),
        _ => HANGS.warning(field, message),
    };
    let effect = match workload.replaced_pods() {
        Some(_) => format!("This update hangs{unless}. The new pod stays Pending, and the old version keeps running."),
        None => format!("The pods start, and the next change to their template hangs{unless}."),
    };
    finding.reason(REASON).consequence(effect).fix(way_to_make_room(workload))
}
