//! What a change to the pods or the fleet would do to a workload.

use serde::Serialize;
use serde_json::Value;

use super::{Candidate, Fleet, judge};
use crate::advice;
use crate::cluster::Cluster;
use crate::json::{go::quote, near_miss};
use crate::options::WhatIf;
use crate::prelude::*;
use crate::report::{Decision, Finding, InputError, Outcome, Severity, Verdict, Workload};
use crate::versions::{Gate, Release};

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Readiness {
    Blocked,
    AlreadyFailing,
    Unknown,
    Ready,
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    kind: String,
    namespace: String,
    name: String,
    readiness: Readiness,
    before: Verdict,
    after: Verdict,
    findings: Vec<Finding>,
    pools: Vec<PoolComparison>,
}

/// An outcome is null where the pool is out of reach.
#[derive(Serialize)]
struct PoolComparison {
    name: String,
    readiness: Readiness,
    before: Option<Outcome>,
    after: Option<Outcome>,
    findings: Vec<Finding>,
}

/// The cluster after the change. The API server is upgraded first, and gets the same gates.
pub(super) fn apply(change: &WhatIf, cluster: &Cluster) -> Result<Cluster, InputError> {
    let changed = |release: &Release, version| {
        let settings = release.settings.iter().chain(&change.feature_gates).map(|(name, on)| (name.clone(), *on));
        Release::new(version, settings.collect())
    };
    let mut cluster = cluster.clone();
    cluster.api = changed(&cluster.api, change.kubelet_version.unwrap_or(cluster.api.version).max(cluster.api.version));
    for machine in cluster.pools.iter_mut().map(|pool| &mut pool.machine) {
        let kubelet = changed(&machine.kubelet, change.kubelet_version.unwrap_or(machine.kubelet.version));
        if kubelet != machine.kubelet {
            machine.object.status.declared_features = None;
        }
        machine.kubelet = kubelet;
    }
    for (name, on) in &change.feature_gates {
        check_gate(name, *on, &cluster)
            .map_err(|message| InputError::new("whatIf.featureGates", message).within("options"))?;
    }
    Ok(cluster)
}

/// A gate that cannot take effect would make every workload look ready.
fn check_gate(name: &str, on: bool, cluster: &Cluster) -> Result<(), String> {
    if name == "AllAlpha" || name == "AllBeta" {
        return Ok(());
    }
    let Some(gate) = Gate::named(name) else {
        let hint = near_miss::nearest(name, Gate::names()).map(|meant| format!("; did you mean {meant}?"));
        return Err(format!("no rule reads a feature gate {}{}", quote(name), hint.unwrap_or_default()));
    };
    let takes_effect = cluster.pools.iter().any(|pool| pool.machine.kubelet.enables(gate) == on);
    if takes_effect { Ok(()) } else { Err(format!("{name} cannot be set to {on} on any pool's kubelet version")) }
}

pub(crate) fn compare(fleet: &Fleet, object: &Value) -> Result<Option<Comparison>, InputError> {
    let options = &fleet.options;
    let (Some(change), Some(changed)) = (&options.what_if, &fleet.changed) else {
        return Err(InputError::new("whatIf", "no change was given").within("options"));
    };
    let Some(mut present) = Candidate::read(object, options)?.filter(|it| !it.pod.is_terminal()) else {
        return Ok(None);
    };
    if change.host_users.is_some() {
        recreate(&mut present);
    }
    let mut future = present.clone();
    future.pod.spec.host_users = change.host_users.or(future.pod.spec.host_users);
    let is_running = present.pod.is_running();
    let judge_now = |candidate: Candidate| fleet.judge(&candidate.stored(&fleet.cluster, options));
    // What a user namespace needs counts as brought by the change, even for a pod that has one already.
    let without_namespace = (change.host_users.is_some() && present.pod.spec.host_users.is_some()).then(|| {
        let mut plain = present.clone();
        plain.pod.spec.host_users = None;
        judge_now(plain)
    });
    let mut before = judge_now(present);
    let future = future.stored(changed, options);
    let after = judge::workload(&future, changed, options);
    let restarts = change.restart || change.kubelet_version.is_some() || !change.feature_gates.is_empty();
    if is_running && restarts {
        forget_latent_objections(&mut before);
    }

    let pools: Vec<PoolComparison> = fleet
        .cluster
        .pools
        .iter()
        .zip(&changed.pools)
        .filter_map(|(old, new)| {
            let (before, after) = (decision_on(&before, &old.name), decision_on(&after, &old.name));
            before.or(after)?;
            let mut known = advice::node::findings(&old.machine);
            let baseline = without_namespace.as_ref().map_or(before, |plain| decision_on(plain, &old.name));
            known.extend(baseline.into_iter().flat_map(|it| it.findings.clone()));
            let of_node = advice::node::findings(&new.machine).into_iter().filter(|it| it.severity == Severity::Error);
            let mut findings: Vec<Finding> =
                after.into_iter().flat_map(|it| it.findings.clone()).chain(of_node).collect();
            findings.retain(|it| {
                known.iter().all(|old| (old.rule, old.severity, &old.field) != (it.rule, it.severity, &it.field))
            });
            future.waivers.apply(&mut findings);
            let (readiness, outcome) = (readiness(after, &findings), |it: &Decision| it.outcome);
            Some(PoolComparison {
                name: old.name.clone(),
                readiness,
                before: before.map(outcome),
                after: after.map(outcome),
                findings,
            })
        })
        .collect();
    let readiness = pools.iter().map(|pool| pool.readiness).min().unwrap_or(Readiness::AlreadyFailing);
    let Workload { kind, namespace, name, verdict, findings, .. } = after;
    Ok(Some(Comparison { kind, namespace, name, readiness, before: before.verdict, after: verdict, findings, pools }))
}

fn decision_on<'a>(workload: &'a Workload, pool: &str) -> Option<&'a Decision> {
    workload.pools.iter().find(|it| it.name == pool).map(|it| &it.decision)
}

/// `hostUsers` cannot be changed in place, so a stored pod is made anew and scheduled again.
fn recreate(candidate: &mut Candidate) {
    let pod = &mut candidate.pod;
    if pod.metadata.uid.take().is_some() {
        pod.status = v1::PodStatus::default();
        pod.spec.ephemeral_containers = None;
        pod.spec.node_name = pod.spec.node_name.clone().filter(|_| pod.is_static());
    }
}

/// Whatever the kubelet would hold against a running pod only shows once it restarts.
fn forget_latent_objections(workload: &mut Workload) {
    for decision in workload.pools.iter_mut().map(|pool| &mut pool.decision) {
        decision.outcome = Outcome::Runs;
        decision.findings.retain(|finding| matches!(finding.severity, Severity::Warning | Severity::Note));
    }
    workload.verdict = judge::verdict(&workload.pools, &workload.findings);
}

/// Unlike a verdict, readiness does not take a missing fact at its default.
fn readiness(after: Option<&Decision>, brought: &[Finding]) -> Readiness {
    let Some(after) = after else { return Readiness::Blocked };
    if brought.iter().any(|it| it.counts_as(Severity::Error) || it.counts_as(Severity::Warning)) {
        Readiness::Blocked
    } else if after.findings.iter().any(|it| it.counts_as(Severity::Error)) {
        Readiness::AlreadyFailing
    } else if brought.iter().any(|it| it.fact.is_some() && it.waiver.is_none()) {
        Readiness::Unknown
    } else {
        Readiness::Ready
    }
}
