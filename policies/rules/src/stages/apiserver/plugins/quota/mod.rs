//! ResourceQuota: whether a namespace has room for all that its workloads make.

mod demand;
mod scopes;

pub(crate) use self::demand::Demand;
use self::demand::{Item, Step};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, Milli, canonical, milli, spell_like};
use crate::cluster::Cluster;
use crate::cluster::objects::namespace_policy::Quota;
use crate::cluster::objects::peers::{QuotaUse, WorkloadKey};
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

        The sum starts from the quota's `status.used`, if it has one. That may count these very workloads, so it is then
        an error only if not even one more pod of a new workload fits, and otherwise a warning.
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

pub(super) static NO_SURGE: Rule = Rule {
    id: "quota-blocks-rollout",
    source: Source::ApiServer,
    summary: "The replicas fit their ResourceQuota, but a rolling update's extra pod does not.",
    help: "
        A rolling update that may take no pod away first needs room for one more. That is the default for a Deployment
        of up to three replicas. The install works, and the first upgrade then hangs. Raise the quota by one pod, or set
        `maxUnavailable: 1`.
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
    let mut alone = QuotaUse::new();
    let exists = || peers.existing.contains(&key(demand.workload, demand.pod));
    if let Err(excess) = take(demand, &mut alone, cluster) {
        return Some(excess.into_finding(demand, false, exists()));
    }
    let before = peers.quota_before.get(&key(demand.workload, demand.pod));
    if let Some(before) = before
        && let Err(excess) = take(demand, &mut before.clone(), cluster)
    {
        return Some(excess.into_finding(demand, true, exists()));
    }
    let extra = demand.surge()?;
    let mut in_all = before.and(peers.quota_in_all.get(namespace)).cloned().unwrap_or(alone);
    let excess = add(extra, 1, namespace, &mut in_all, cluster).err()?;
    let finding = NO_SURGE.warning(path!(spec.replicas), excess.message).depending_on(scopes::fields());
    let finding = finding.consequence("The first rolling update hangs, since its extra pod is refused.");
    Some(finding.fix(format!("Raise ResourceQuota {} by one pod, or set maxUnavailable: 1.", excess.quota)))
}

pub(crate) fn key(workload: &WorkloadObject, pod: &Pod) -> WorkloadKey {
    (pod.namespace().into(), workload.kind.clone(), workload.name.clone())
}

/// The first object that a quota refuses.
pub(crate) struct Excess<'a> {
    quota: String,
    message: String,
    /// How many of its like were let in before it.
    admitted: u32,
    /// Whether the quota says what is in use, which may be the very pods that are being judged.
    has_status: bool,
    /// Whether not even one would fit if nothing were in use.
    is_too_large: bool,
    step: &'a Step<'a>,
}

impl Excess<'_> {
    fn into_finding(self, demand: &Demand, fits_alone: bool, exists: bool) -> Finding {
        let remark = if fits_alone { " It would fit without the workloads before it." } else { "" };
        let fix = format!("Ask for less, or raise ResourceQuota {}.{remark}", self.quota);
        let step = self.step;
        let (error, message) = match &step.item {
            Item::Pod(_) => (ApiError::PodForbidden, self.message),
            _ => (
                ApiError::OtherForbidden,
                format!("{} {} is forbidden: {}", step.resource, quote(&step.name), self.message),
            ),
        };
        let finding =
            EXCEEDED.error(step.field.clone(), message).api_error(error).depending_on(scopes::fields()).fix(fix);
        if self.has_status && (fits_alone || self.admitted > 0 || (exists && !self.is_too_large)) {
            let effect = "Some of its pods are refused, unless the quota's status.used already counts these workloads.";
            return finding.with_effect(Effect::Degrades).consequence(effect);
        }
        if self.admitted == 0 {
            return finding;
        }
        let (admitted, wanted) = (self.admitted, demand.replicas);
        finding.sparing_first_pod(true).consequence(format!(
            "Only {admitted} of {wanted} pods are made. For the rest, only a FailedCreate event tells."
        ))
    }
}

/// Adds all that the workload makes to `used`, which leaves out the quotas' own `status.used`.
pub(crate) fn take<'a>(demand: &'a Demand, used: &mut QuotaUse, cluster: &Cluster) -> Result<(), Excess<'a>> {
    demand.steps.iter().try_for_each(|step| add(step, step.count, demand.pod.namespace(), used, cluster))
}

/// Adds the most that the workload could ever hold to `used`, and tells whether that fits.
pub(crate) fn fits_at_its_peak(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) -> bool {
    // The API server refuses a negative amount, so it must not make room for others.
    let is_negative = |step: &Step| step.usage.values().any(|amount| amount.0.starts_with('-'));
    let mut counts = demand.steps.iter().map(|step| (step, step.count)).chain(demand.surge().map(|step| (step, 1)));
    counts.all(|(step, count)| !is_negative(step) && add(step, count, demand.pod.namespace(), used, cluster).is_ok())
}

pub(crate) fn give_back(demand: &Demand, used: &mut QuotaUse, cluster: &Cluster) {
    let mut taken = QuotaUse::new();
    _ = take(demand, &mut taken, cluster);
    for (quota, amounts) in taken {
        resources::add(
            used.entry(quota).or_default(),
            amounts.into_iter().map(|(name, amount)| (name, -amount)).collect(),
        );
    }
}

fn add<'a>(
    step: &'a Step,
    count: u32,
    namespace: &str,
    used: &mut QuotaUse,
    cluster: &Cluster,
) -> Result<(), Excess<'a>> {
    let quotas: Vec<_> =
        cluster.objects.quotas.all_in(namespace).filter(|(_, quota)| scopes::cover(quota, &step.item)).collect();
    let room = |(name, quota): &(&String, &Quota)| room_for(step, quota, used.get(*name));
    let admitted = quotas.iter().map(room).min().unwrap_or(u32::MAX).min(count);
    let full = quotas.iter().find(|quota| room(quota) == admitted && admitted < count);
    for (name, _) in &quotas {
        let taken =
            step.usage.iter().map(|(resource, amount)| (resource.clone(), milli(amount) * Milli::from(admitted)));
        resources::add(used.entry((*name).clone()).or_default(), taken.collect());
    }
    let Some((name, quota)) = full else { return Ok(()) };
    let message = format!("exceeded quota: {name}, {}", overdraft(step, quota, used.get(*name)));
    let exceeds = |(resource, amount)| quota.hard.entry_of(resource).is_some_and(|hard| milli(amount) > milli(hard));
    let is_too_large = step.usage.iter().map(|(resource, amount)| (resource.as_str(), amount)).any(exceeds);
    let has_status = quota.used.entries().next().is_some();
    Err(Excess { quota: (*name).clone(), message, admitted, has_status, is_too_large, step })
}

fn in_use(resource: &str, quota: &Quota, ours: Option<&Amounts>) -> Milli {
    quota.used.entry_of(resource).map_or(0, milli)
        + ours.and_then(|ours| ours.get(resource)).copied().unwrap_or_default()
}

/// How many more of `step`'s objects the quota lets in.
fn room_for(step: &Step, quota: &Quota, ours: Option<&Amounts>) -> u32 {
    let room = |(resource, amount): (&String, &quantity::Quantity)| {
        let left = milli(quota.hard.entry_of(resource)?) - in_use(resource, quota, ours);
        Some(left.max(0).checked_div(milli(amount))?.try_into().unwrap_or(u32::MAX))
    };
    step.usage.iter().filter_map(room).min().unwrap_or(u32::MAX)
}

fn overdraft(step: &Step, quota: &Quota, ours: Option<&Amounts>) -> String {
    let (mut requested, mut used, mut limited) = (Vec::new(), Vec::new(), Vec::new());
    for (resource, amount) in step.usage.iter().filter(|(_, amount)| milli(amount) > 0) {
        let (Some(hard), in_use) = (quota.hard.entry_of(resource), in_use(resource, quota, ours)) else { continue };
        if in_use + milli(amount) > milli(hard) {
            let like = quota.used.entry_of(resource).filter(|given| milli(given) != 0).unwrap_or(amount);
            requested.push(format!("{resource}={}", canonical(amount)));
            used.push(format!("{resource}={}", spell_like(in_use, like)));
            limited.push(format!("{resource}={}", canonical(hard)));
        }
    }
    format!("requested: {}, used: {}, limited: {}", requested.join(","), used.join(","), limited.join(","))
}
