//! The findings for a pod that stays Pending.

use crate::base::prelude::*;
use crate::model::{Denial, Effect, Example, Finding, Replicas, Rule, Source, Warning};

pub(super) static UNSCHEDULABLE: Rule = Rule {
    id: "unschedulable",
    source: Source::Scheduler,
    summary: "No pool suits the pod's placement, size, volumes and devices, or the pools have no room for all its replicas.",
    help: "
        The pod stays Pending, with a FailedScheduling event. podfate judges each pool as if its nodes held only their
        DaemonSets, so waiting for other pods to leave will not help. The finding names what excludes each pool. Replicas
        are counted beside the other workloads, against a pool's `maxCount`, and under `--complete` against its
        `count`.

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
    warning: Warning::Always,
};

pub(super) fn unschedulable(field: FieldPath, message: String) -> Finding {
    UNSCHEDULABLE.finding(Effect::Unschedulable(Replicas::All), field, message).reason(REASON)
}

pub(super) const REASON: &str = "FailedScheduling";

/// An error that no further node would mend.
pub(super) fn refusal(rule: &'static Rule, field: FieldPath, message: String) -> Finding {
    rule.error(field, message).reason(REASON)
}
