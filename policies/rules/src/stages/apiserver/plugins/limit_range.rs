//! LimitRanger: a namespace's default, least and most resources.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity::{Milli, Quantity, ResourceList, canonical, milli, spell_like};
use crate::cluster::Cluster;
use crate::model::pod::resources::{self, Side};
use crate::model::pod::{Pod, claims};
use crate::model::workload::WorkloadObject;
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(super) static REFUSED: Rule = Rule {
    id: "limit-range-refused",
    source: Source::ApiServer,
    summary: "A container, the pod or a claim is outside a LimitRange's minimum, maximum or ratio.",
    help: "
        A LimitRange gives each container the requests and limits that it lacks, and then holds containers, pods and
        claims to its bounds. A workload is applied all the same, even in a server-side dry run, and only a FailedCreate
        event tells. Change the amount that the finding names, or the LimitRange.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            resources: {limits: {memory: 2Gi}}  # wrong
            resources: {limits: {memory: 1Gi}}  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: LimitRange
        metadata: {name: team}
        spec: {limits: [{type: Container, max: {memory: 1Gi}}]}
        "),
    upstream: Some("kubernetes/plugin/pkg/admission/limitranger/admission.go: PodValidateLimitFunc"),
    denial: Denial::Never,
    warning: Warning::Always,
};

fn items<'a>(
    cluster: &'a Cluster,
    namespace: &str,
    kind: &'a str,
) -> impl Iterator<Item = (&'a String, &'a v1::LimitRangeItem)> + use<'a> {
    let ranges = cluster.objects.limit_ranges.all_in(namespace);
    ranges.flat_map(move |(name, items)| {
        items.iter().filter(move |item| item.type_ == kind).map(move |item| (name, item))
    })
}

/// The requests beside which a LimitRange has put a limit, each with that LimitRange's name.
#[derive(Default)]
pub(crate) struct Limited<'a>(Vec<(FieldPath, &'a str)>);

impl Limited<'_> {
    /// Validation's error names a limit that the user never wrote.
    pub fn explain(&self, error: Finding) -> Finding {
        match self.0.iter().find(|(request, _)| *request == error.field) {
            Some((_, range)) => {
                error.fix(format!("That limit is the default of LimitRange {range}. Set a limit of your own."))
            }
            None => error,
        }
    }
}

pub(crate) fn apply_defaults<'a>(pod: &mut Pod, cluster: &'a Cluster, Limited(limited): &mut Limited<'a>) {
    for (range, item) in items(cluster, pod.namespace(), "Container") {
        let paths: Vec<FieldPath> = pod.containers().map(|container| container.path()).collect();
        for (container, at) in pod.containers_mut().zip(paths) {
            let own = container.resources.get_or_insert_default();
            for (name, amount) in item.default.entries() {
                own.limits.get_or_insert_default().entry(name.clone()).or_insert_with(|| {
                    limited.push((path!(at, resources.requests[name]), range.as_str()));
                    amount.clone()
                });
            }
            for (name, amount) in item.default_request.entries() {
                own.requests.get_or_insert_default().entry(name.clone()).or_insert_with(|| amount.clone());
            }
        }
    }
}

pub(crate) fn check_pod(pod: &Pod, cluster: &Cluster) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (range, item) in items(cluster, pod.namespace(), "Container") {
        for container in pod.regular_containers().chain(pod.containers().filter(|container| container.is_init)) {
            let usage = Usage {
                requests: Side::Requests.of(&container.resources),
                limits: Side::Limits.of(&container.resources),
            };
            for (side, name, message) in usage.breaches(item) {
                findings.push(refusal(path!(container.path(), resources).key(side.name()).then(name), message, range));
            }
        }
    }
    for (range, item) in items(cluster, pod.namespace(), "Pod") {
        let [requests, limits] = [Side::Requests, Side::Limits].map(|side| totals(pod, side, cluster));
        for (.., message) in (Usage { requests: &requests, limits: &limits }).breaches(item) {
            findings.push(refusal(path!(spec.containers), message, range));
        }
    }
    findings
}

fn totals(pod: &Pod, side: Side, cluster: &Cluster) -> ResourceList {
    let spelt = |(name, total): (String, Milli)| {
        let like = resources::style_of(pod, side, &name, total).cloned().unwrap_or_default();
        (name, Quantity(spell_like(total, &like)))
    };
    Some(resources::total(pod, side, &cluster.api).into_iter().map(spelt).collect())
}

/// Holds the workload's new claims to the LimitRanges. The findings' fields start at the workload.
pub(crate) fn check_claims(workload: &WorkloadObject, pod: &Pod, cluster: &Cluster) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (range, item) in items(cluster, pod.namespace(), "PersistentVolumeClaim") {
        for claim in claims::used(workload, pod) {
            let Some(asked) =
                cluster.objects.new_claim(pod.namespace(), &claim).and_then(|spec| spec.resources.as_ref())
            else {
                continue;
            };
            // A claim's limits mean nothing, so its maximum is held against its request.
            for (.., message) in (Usage { requests: &asked.requests, limits: &None }).breaches(item) {
                let message = format!("persistentvolumeclaims {} is forbidden: {message}", quote(&claim.name));
                let finding = refusal(claim.field.clone(), message, range).api_error(ApiError::OtherForbidden);
                findings.push(finding.consequence("The API server refuses the claim, so the pod never starts."));
            }
        }
    }
    findings
}

fn refusal(field: FieldPath, message: String, range: &str) -> Finding {
    REFUSED
        .error(field, message)
        .api_error(ApiError::PodForbidden)
        .fix(format!("Stay within LimitRange {range}, or change it."))
}

struct Usage<'a> {
    requests: &'a ResourceList,
    limits: &'a ResourceList,
}

impl Usage<'_> {
    /// Each with the amount that is at fault, and the server's message.
    fn breaches<'a>(&self, item: &'a v1::LimitRangeItem) -> Vec<(Side, &'a str, String)> {
        let (kind, mut found) = (&item.type_, Vec::new());
        for (name, least) in item.min.entries() {
            let rule = format!("minimum {name} usage per {kind} is {}", canonical(least));
            let breach = self.beyond(name, Side::Requests, |amount| amount < milli(least));
            found.extend(breach.map(|(side, detail)| (side, name.as_str(), rule + &detail)));
        }
        for (name, most) in item.max.entries() {
            let rule = format!("maximum {name} usage per {kind} is {}", canonical(most));
            let needed = if kind == "PersistentVolumeClaim" { Side::Requests } else { Side::Limits };
            let breach = self.beyond(name, needed, |amount| amount > milli(most));
            found.extend(breach.map(|(side, detail)| (side, name.as_str(), rule + &detail)));
        }
        for (name, most) in item.max_limit_request_ratio.entries() {
            let rule = format!("{name} max limit to request ratio per {kind} is {}, but ", canonical(most));
            found.extend(self.ratio_above(name, most).map(|(side, detail)| (side, name.as_str(), rule + &detail)));
        }
        found
    }

    fn amount(&self, side: Side, name: &str) -> Option<&Quantity> {
        if side == Side::Requests { self.requests } else { self.limits }.entry_of(name)
    }

    /// Finds an amount that is out of bounds. The `needed` side must be given, and is looked at first.
    fn beyond(&self, name: &str, needed: Side, is_beyond: impl Fn(Milli) -> bool) -> Option<(Side, String)> {
        let word = |side: Side| side.name().trim_end_matches('s');
        if self.amount(needed, name).is_none() {
            return Some((needed, format!(".  No {} is specified", word(needed))));
        }
        [needed, Side::Requests, Side::Limits].into_iter().find_map(|side| {
            let amount = self.amount(side, name).filter(|amount| is_beyond(milli(amount)))?;
            Some((side, format!(", but {} is {}", word(side), canonical(amount))))
        })
    }

    fn ratio_above(&self, name: &str, most: &Quantity) -> Option<(Side, String)> {
        let [request, limit] = [Side::Requests, Side::Limits].map(|side| self.amount(side, name).map_or(0, milli));
        if request == 0 {
            return Some((Side::Requests, "no request is specified or request is 0".into()));
        }
        if limit == 0 {
            return Some((Side::Limits, "no limit is specified or limit is 0".into()));
        }
        let ratio = limit as f64 / request as f64;
        (ratio * 1000.0 > milli(most) as f64).then(|| (Side::Limits, format!("provided ratio is {ratio:.6}")))
    }
}
