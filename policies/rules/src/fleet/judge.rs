//! Runs the rules for one pod on each site, and sums the decisions up.

use super::Candidate;
use super::controllers::Controller;
use super::scheduling::{self, Site};
use crate::cluster::Cluster;
use crate::cluster::residents::Resident;
use crate::options::Options;
use crate::prelude::*;
use crate::report::{Decision, Finding, Outcome, PoolDecision, Severity, Verdict, Workload};
use crate::trial::Trial;
use crate::{admission, advice, sandbox};

pub(super) fn workload(candidate: &Candidate, cluster: &Cluster, options: &Options) -> Workload {
    let mut findings = Vec::new();
    let sites = match scheduling::reach(candidate, cluster) {
        Ok(sites) => sites,
        // A refused pod fails wherever it was meant to go.
        Err(_) if candidate.refusal.is_some() => {
            scheduling::pools_for(&candidate.pod, cluster).iter().map(|pool| Site::typical(pool, false)).collect()
        }
        Err(causes) => {
            findings =
                causes.into_iter().map(|cause| candidate.place(cause)).chain(candidate.findings.clone()).collect();
            candidate.waivers.apply(&mut findings);
            Vec::new()
        }
    };
    let reaches_linux = sites.iter().any(|site| !site.node.is_windows());
    let decide = |site: &Site| {
        let mut trial = admit(candidate, *site, cluster, options);
        sandbox::check(&mut trial);
        advice::advise(&mut trial);
        if reaches_linux {
            advice::systems::check_unspecified(&mut trial);
        }
        PoolDecision { name: site.pool.name.clone(), decision: conclude(candidate, trial) }
    };
    let pools: Vec<PoolDecision> = sites.iter().map(decide).collect();
    let (kind, name, namespace) = (candidate.kind.clone(), candidate.name.clone(), candidate.pod.namespace().into());
    Workload { kind, namespace, name, verdict: verdict(&pools, &findings), findings, pools }
}

/// Starts a trial and takes it through the kubelet's admission.
pub(super) fn admit<'a>(
    candidate: &'a Candidate,
    site: Site<'a>,
    cluster: &'a Cluster,
    options: &'a Options,
) -> Trial<'a> {
    let pod = &candidate.pod;
    let mut trial = Trial::new(pod, site.node, cluster, options);
    trial.stop.clone_from(&candidate.refusal);
    trial.is_reached = trial.stop.is_none();
    trial.is_bound = site.is_bound;
    // A restarted kubelet admits its pods again, oldest first.
    let own_key = (&pod.metadata.creation_timestamp, pod.namespace(), pod.name());
    let comes_first = |other: &&Resident| {
        let key = (&other.created, other.namespace.as_str(), other.name.as_str());
        (key.1, key.2) != (own_key.1, own_key.2) && (!pod.is_running() || key < own_key)
    };
    trial.residents = site.residents.iter().filter(comes_first).collect();
    admission::admit(&mut trial, &candidate.requests);
    trial
}

pub(super) fn conclude(candidate: &Candidate, mut trial: Trial) -> Decision {
    let shared = candidate.findings.iter().map(|finding| match finding.severity {
        Severity::Error => (Outcome::Invalid, finding.clone()),
        _ => (Outcome::Runs, finding.clone()),
    });
    let own = trial.take_findings().into_iter().map(|(outcome, finding)| (outcome, candidate.place(finding)));
    let with_consequence = |(outcome, finding): (Outcome, Finding)| match consequence(outcome, candidate) {
        Some(text) if finding.consequence.is_empty() => finding.consequence(text),
        _ => finding,
    };
    let mut findings: Vec<Finding> = shared.chain(own).map(with_consequence).collect();
    findings.sort_by_key(|finding| finding.severity);
    candidate.waivers.apply(&mut findings);
    let is_open = findings.iter().any(|finding| finding.severity == Severity::Unknown);
    let (outcome, reason, message) = match trial.stop {
        Some(stop) => (stop.outcome, stop.reason, stop.message),
        None => (if is_open { Outcome::Unknown } else { Outcome::Runs }, String::new(), String::new()),
    };
    Decision { outcome, reason, message, findings }
}

fn consequence(outcome: Outcome, candidate: &Candidate) -> Option<&'static str> {
    use Controller::{
        CronJob, Custom, DaemonSet, Deployment, DeploymentConfig, Job, ReplicaSet, ReplicationController, StatefulSet,
    };
    Some(match (outcome, candidate.controller) {
        (Outcome::Runs | Outcome::Unknown, _) => return None,
        (Outcome::Invalid, _) => "The API server refuses it, so no pod is created.",
        (Outcome::Rejected, _) if candidate.pod.is_running() => {
            "The pod runs now, and fails when its node's kubelet restarts."
        }
        (_, _) if candidate.pod.is_running() => "The pod runs now, and gets stuck when it has to be started again.",
        (Outcome::Rejected, Controller::None) => "The pod fails at once and is never retried.",
        (Outcome::Rejected, Deployment | ReplicaSet) => {
            "Each pod fails at once, and the ReplicaSet makes failed pods without end."
        }
        (Outcome::Rejected, ReplicationController | DeploymentConfig) => {
            "Each pod fails at once, and the ReplicationController makes failed pods without end."
        }
        (Outcome::Rejected, StatefulSet | DaemonSet | Custom) => {
            "Each pod fails at once, and its controller replaces it again and again."
        }
        (Outcome::Rejected, Job | CronJob) => {
            "Each pod fails at once, until the Job reaches its backoffLimit and fails."
        }
        (Outcome::SandboxError, _) => {
            "The pod stays in ContainerCreating while the kubelet retries without end. Only its events say why."
        }
        (Outcome::ContainerError, _) => "The pod stays Pending while the kubelet retries this container without end.",
    })
}

pub(super) fn verdict(pools: &[PoolDecision], shared: &[Finding]) -> Verdict {
    let count =
        |severity| pools.iter().filter(|pool| pool.decision.findings.iter().any(|it| it.counts_as(severity))).count();
    if pools.is_empty() {
        let is_waived = shared.iter().any(|it| it.rule == scheduling::UNSCHEDULABLE.id && it.waiver.is_some());
        return if is_waived { Verdict::Runs } else { Verdict::Unschedulable };
    }
    match count(Severity::Error) {
        0 if count(Severity::Unknown) > 0 => Verdict::Unknown,
        0 if count(Severity::Warning) > 0 => Verdict::Degraded,
        0 => Verdict::Runs,
        failing if failing == pools.len() => Verdict::Fails,
        _ => Verdict::FailsSomewhere,
    }
}
