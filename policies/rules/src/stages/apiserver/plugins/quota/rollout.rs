//! Whether a quota lets a rolling update end.

use super::demand::Demand;
use super::ledger::{Excess, add, hold};
use super::scopes;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::objects::peers::QuotaUse;
use crate::model::rollout::{Pace, way_to_make_room};
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static NO_SURGE: Rule = Rule {
    id: "quota-blocks-rollout",
    source: Source::ApiServer,
    summary: "The replicas fit their ResourceQuota, but a rolling update's extra pod does not.",
    help: "
        A rolling update that may take no pod away first needs room for one more. That is the default for a Deployment
        of up to three replicas. Raise the quota by one pod, or set `maxUnavailable: 1`. It is an error if the manifest
        changes the template of a workload that runs now, and a warning if only a later update would hang.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 2
          strategy: {rollingUpdate: {maxUnavailable: 1}}  # right
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              containers: [{name: app, image: app, resources: {limits: {memory: 1Gi}}}]
        ",
    )
    .on("
        apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team}
        spec: {hard: {limits.memory: 2Gi}}
        "),
    upstream: Some(
        "kubernetes/staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go: CheckRequest",
    ),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The most replicas whose update is followed step by step.
const MOST_REPLICAS: u32 = 1000;

/// Follows the update that the manifest starts, beside what `others` take.
pub(super) fn of_this_update(demand: &Demand, others: &QuotaUse, cluster: &Cluster) -> Option<Finding> {
    let (old, replicas, namespace) = (demand.of_old_pods(cluster)?, demand.replicas, demand.pod.namespace());
    let pace = Pace::of(demand.workload, replicas).filter(|_| replicas <= MOST_REPLICAS)?;
    let (mut left, mut ready) = (old.replicas.min(MOST_REPLICAS), 0);
    while ready < replicas {
        while pace.may_remove(replicas, left, ready) {
            left -= 1;
        }
        let mut used = others.clone();
        hold(old.steps.last()?, left, namespace, &mut used, cluster);
        if let Err(excess) = add(demand.steps.last()?, ready + 1, namespace, &mut used, cluster) {
            let error = NO_SURGE.error(path!(spec.replicas), &excess.message).api_error(ApiError::PodForbidden);
            let effect = "This update hangs, and the old version keeps running. Only a FailedCreate event tells.";
            return Some(finish(error.sparing_first_pod(ready > 0).consequence(effect), demand, &excess));
        }
        ready += 1;
    }
    None
}

/// Tries a later update's extra pod, where all workloads together take `in_all`.
pub(super) fn of_a_later_update(demand: &Demand, mut in_all: QuotaUse, cluster: &Cluster) -> Option<Finding> {
    let excess = add(demand.surge()?, 1, demand.pod.namespace(), &mut in_all, cluster).err()?;
    let warning = NO_SURGE.warning(path!(spec.replicas), &excess.message);
    Some(finish(warning.consequence("The next rolling update hangs, since its extra pod is refused."), demand, &excess))
}

fn finish(finding: Finding, demand: &Demand, excess: &Excess) -> Finding {
    let fix = format!("{} Or raise ResourceQuota {} by one pod.", way_to_make_room(demand.workload), excess.quota);
    finding.depending_on(scopes::fields()).fix(fix)
}
