//! When finding no place for a pod is no certain failure: no pod is wanted, or the cluster files leave room for one.

use super::obstacle::Needs;
use super::target::{TargetNode, pools_for};
use super::unschedulable::UNSCHEDULABLE;
use super::{Request, daemons, wording};
use crate::base::prelude::*;
use crate::base::words::some_of;
use crate::cluster::nodes::facts;
use crate::cluster::{ContextKind, Pool, Presence};
use crate::model::controller::Controller;
use crate::model::pod::placement::{self, QUEUE_LABEL};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static NO_POD: Rule = Rule {
    id: "no-pod-to-place",
    source: Source::Scheduler,
    summary: "No pool suits the pod, and none is made: a DaemonSet selects no node, or a workload has no replicas.",
    help: "
        A DaemonSet for hardware that this cluster lacks makes no pod, and neither does a workload that is scaled to
        zero. Nothing stays Pending, so this does not fail a run. It is a warning since a misspelt selector looks the
        same, and since the workload could not be scaled up.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: DaemonSet
        metadata: {name: driver}
        spec:
          selector: {matchLabels: {app: driver}}
          template:
            metadata: {labels: {app: driver}}
            spec:
              nodeSelector: {gpu: a10}  # wrong
              nodeSelector: {gpu: a100}  # right
              containers: [{name: app, image: app}]
        ",
    )
    .on_pool("node: {metadata: {labels: {gpu: a100}}}"),
    upstream: Some("kubernetes/pkg/controller/daemon/daemon_controller.go: NodeShouldRunDaemonPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// An `unschedulable` finding as what it means for this workload in this cluster.
pub(super) fn weigh(request: Request, finding: Finding) -> Finding {
    let Request { workload, pod, cluster } = request;
    if *finding.rule != UNSCHEDULABLE && (workload.replicas() > 0 || !finding.is_error()) {
        return finding;
    }
    let is_daemon = workload.controller() == Controller::DaemonSet;
    let selects_none = || is_daemon && !pools_for(pod, cluster).iter().any(|pool| daemons::wants(request, pool));
    if workload.replicas() == 0 || selects_none() {
        let effect =
            if is_daemon { "The DaemonSet makes no pod." } else { "It has no replicas, and could not be scaled up." };
        return NO_POD.warning(finding.field, finding.message).consequence(effect).fix(finding.fix);
    }
    if finding.field == path!(spec.tolerations) && may_gain_tolerations(request) {
        return UNSCHEDULABLE.unknown(&facts::LATER_TOLERATIONS, finding.field, finding.message);
    }
    match cluster.pools_to_come().filter(|_| !is_daemon && pod.spec.node_name.given().is_none()) {
        Some(groups) => {
            let groups = if groups.is_empty() { "a node group".into() } else { some_of(&groups) };
            let unknown = UNSCHEDULABLE.unknown(&facts::AUTOSCALED_POOLS, finding.field, finding.message);
            unknown.consequence(format!("The pod stays Pending unless the autoscaler can start it on {groups}."))
        }
        None => finding,
    }
}

/// Whether tolerations may be added later, by whoever holds the pod back or by a RuntimeClass that was not given.
fn may_gain_tolerations(Request { workload, pod, cluster }: Request) -> bool {
    let is_unseen = |class| cluster.presence(ContextKind::RuntimeClass, "", class) == Presence::Assumed;
    !pod.spec.scheduling_gates.items().is_empty()
        || [&workload.metadata, &pod.metadata].iter().any(|it| it.labels.entry_of(QUEUE_LABEL).is_some())
        || (pod.spec.runtime_class_name.given().is_some_and(is_unseen) && !workload.is_stored())
}

/// Whether a pool that does not suit the pod would, given labels of which it says nothing.
pub(super) fn may_suit(needs: &Needs, pool: &Pool) -> bool {
    pool.with_open_labels(placement::keys(needs.pod)).is_some_and(|open| needs.obstacle(&open).is_none())
}

/// What the pool would have to say for the pod to reach it.
pub(super) fn open_label(request: Request, TargetNode { pool, .. }: &TargetNode) -> Option<Finding> {
    let needs = Needs::of(request);
    let obstacle = needs.obstacle(pool)?;
    let (field, need) = wording::need(&obstacle, request.pod);
    let message = format!("the pool does not say whether its nodes suit {need}");
    let fact = if pool.machine.choices.is_some() { &facts::KARPENTER_PROVIDER } else { &facts::POOL_LABELS };
    Some(UNSCHEDULABLE.unknown(fact, field, message))
}
