//! ResourceQuota: whether a namespace has room for all that its workloads make.

mod demand;
mod ledger;
pub(in crate::stages::apiserver) mod limited;
pub(super) mod rollout;
mod scopes;

pub(crate) use self::demand::Demand;
use self::demand::Item;
use self::ledger::Excess;
pub(crate) use self::ledger::{count_running, fits_at_its_peak, free, give_back, take};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::cluster::objects::peers::WorkloadKey;
use crate::model::pod::Pod;
use crate::model::pod::resources::{self, Side};
use crate::model::workload::WorkloadObject;
use crate::model::{ApiError, Denial, Effect, Example, Finding, Rule, Source, Warning};

pub(super) static UNSPECIFIED: Rule = Rule {
    id: "quota-needs-resources",
    source: Source::ApiServer,
    summary: "A ResourceQuota counts CPU or memory, and a container does not say how much it takes.",
    help: "
        Every container must state each CPU and memory amount that a quota counts, init containers too. A workload is
        applied all the same, even in a server-side dry run, and only a FailedCreate event tells. Set the amounts, or
        give the namespace a LimitRange with defaults.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            resources: {limits: {memory: 1Gi}}  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: ResourceQuota
        metadata: {name: team}
        spec: {hard: {limits.memory: 8Gi}}
        "),
    upstream: Some("kubernetes/pkg/quota/v1/evaluator/core/pods.go: podEvaluator.Constraints"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static EXCEEDED: Rule = Rule {
    id: "quota-exceeded",
    source: Source::ApiServer,
    summary: "The workload, its replicas or its claims do not fit a ResourceQuota beside the input's other workloads.",
    help: "
        podfate adds up every replica of every workload in a namespace, in the order of the input, and blames the first
        that does not fit. The replicas that fit start. For the rest, only a FailedCreate event tells. Jobs, and Pods
        that end, take their turn: they fail only if one pod alone is too large.

        The sum starts from the quota's `status.used`, or else from the workloads that run now. If nobody said which do,
        `status.used` may count these very ones. It is then an error only if not even one more pod of a new workload fits,
        and otherwise a warning.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 3  # wrong
          replicas: 1  # right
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

/// What a container must state if a quota counts it.
const REQUIRED: [(&str, Side, &str); 6] = [
    ("cpu", Side::Requests, "cpu"),
    ("limits.cpu", Side::Limits, "cpu"),
    ("limits.memory", Side::Limits, "memory"),
    ("memory", Side::Requests, "memory"),
    ("requests.cpu", Side::Requests, "cpu"),
    ("requests.memory", Side::Requests, "memory"),
];

/// Finds amounts that a quota requires and the pod lacks. The finding's field starts at the pod.
pub(crate) fn check_required(pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    if resources::sets_pod_level(resources::pod_level(pod, &cluster.api)) {
        return None;
    }
    let mut quotas = cluster.objects.quotas.all_in(pod.namespace()).filter(|(_, quota)| scopes::cover_pod(quota, pod));
    quotas.find_map(|(name, quota)| {
        let (mut field, mut gaps) = (None, Vec::new());
        for (counted, side, resource) in REQUIRED.iter().filter(|(counted, ..)| quota.hard.entry_of(counted).is_some())
        {
            let lacking = pod.containers().filter(|container| side.amount(&container.resources, resource).is_none());
            let names: BTreeSet<&str> = lacking.clone().map(|container| container.spec.name.as_str()).collect();
            if let Some(first) = lacking.into_iter().next() {
                field.get_or_insert_with(|| path!(first.path(), resources));
                gaps.push(format!("{counted} for: {}", Vec::from_iter(names).join(",")));
            }
        }
        let finding = UNSPECIFIED.error(field?, format!("failed quota: {name}: must specify {}", gaps.join("; ")));
        let finding = finding.api_error(ApiError::PodForbidden).depending_on(scopes::fields());
        Some(finding.fix("Set those amounts, or give the namespace a LimitRange with defaults."))
    })
}

/// Finds a quota without room for the workload. The finding's field starts at the workload.
pub(crate) fn check_room(demand: &Demand, cluster: &Cluster) -> Option<Finding> {
    let (peers, namespace) = (&cluster.peers, demand.pod.namespace());
    let freed = || peers.quota_freed.get(namespace).cloned().unwrap_or_default();
    let (mut alone, key) = (freed(), key(demand.workload, demand.pod));
    if let Err(excess) = take(demand, &mut alone, cluster) {
        return Some(exceeded(excess, demand, false, peers.existing.contains(&key)));
    }
    let before = peers.quota_before.get(&share_key(demand.workload, demand.pod));
    if let Some(before) = before
        && let Err(excess) = take(demand, &mut before.clone(), cluster)
    {
        return Some(exceeded(excess, demand, true, peers.existing.contains(&key)));
    }
    let others = || before.cloned().unwrap_or_else(freed);
    let of_this = demand.workload.replaced_pods().and_then(|_| rollout::of_this_update(demand, &others(), cluster));
    of_this.or_else(|| {
        rollout::of_a_later_update(
            demand,
            before.and(peers.quota_in_all.get(namespace)).cloned().unwrap_or(alone),
            cluster,
        )
    })
}

fn key(workload: &WorkloadObject, pod: &Pod) -> WorkloadKey {
    (pod.namespace().into(), workload.kind.clone(), workload.name.clone())
}

/// What a share of a quota is kept by. Each of an operator's templates takes one of its own.
pub(crate) fn share_key(workload: &WorkloadObject, pod: &Pod) -> WorkloadKey {
    let ((namespace, kind, name), source) = (key(workload, pod), &workload.source);
    let part = source.operator.map(|_| format!("/{}", source.variant.as_ref().unwrap_or(&source.template)));
    (namespace, kind, name + part.text())
}

fn exceeded(excess: Excess, demand: &Demand, fits_alone: bool, exists: bool) -> Finding {
    let remark = if fits_alone { " It would fit without the workloads before it." } else { "" };
    let fix = format!("Ask for less, or raise ResourceQuota {}.{remark}", excess.quota);
    let step = excess.step;
    let (error, message) = match &step.item {
        Item::Pod(_) => (ApiError::PodForbidden, excess.message),
        _ => (
            ApiError::OtherForbidden,
            format!("{} {} is forbidden: {}", step.resource, quote(&step.name), excess.message),
        ),
    };
    let finding = EXCEEDED.error(step.field.clone(), message).api_error(error).depending_on(scopes::fields()).fix(fix);
    if excess.has_status
        && demand.workload.novelty.is_none()
        && (fits_alone || excess.admitted > 0 || (exists && !excess.is_too_large))
    {
        let effect = "Some of its pods are refused, unless the quota's status.used already counts these workloads.";
        return finding.with_effect(Effect::Degrades).consequence(effect);
    }
    if excess.admitted == 0 {
        return finding;
    }
    let (admitted, wanted) = (excess.admitted, demand.replicas);
    finding.sparing_first_pod(true).consequence(format!(
        "Only {admitted} of {wanted} pods are made. For the rest, only a FailedCreate event tells."
    ))
}
