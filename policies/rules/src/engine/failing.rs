//! The one definition of failing.
//!
//! A pod does not start on a node if any stage has an error for it there. It fails there if such an error is not
//! waived. Everything that ranks pools or sums them up asks here.

pub(super) use podfate_api::Verdict;

use super::{Decision, PoolDecision};
use crate::model::{Finding, Moment, Outcome, Severity, Stage};

/// The kubelet and the runtime take turns, and at one moment the kubelet comes first. A waiver does not start a pod.
pub(super) fn first_to_stop(kubelet: Option<Moment>, runtime: Option<Moment>) -> Option<Stage> {
    let stops = [(kubelet, Stage::Kubelet), (runtime, Stage::Runtime)];
    stops.into_iter().filter_map(|(moment, stage)| Some((moment?, stage))).min().map(|(_, stage)| stage)
}

/// Whether a pod starts. `is_open` if some finding hangs on a fact that nobody gave.
pub(super) fn starts(stopped_by: Option<Stage>, is_open: bool) -> Option<bool> {
    match stopped_by {
        Some(_) => Some(false),
        None if is_open => None,
        None => Some(true),
    }
}

/// The verdict on one node: that of the gravest finding that counts.
pub(super) fn on_one_node(findings: &[Finding]) -> Verdict {
    let verdict = |finding: &Finding| match finding.severity() {
        Severity::Error => Verdict::Fails,
        _ if finding.holds_pending() => Verdict::Unschedulable,
        Severity::Unknown => Verdict::Unknown,
        Severity::Warning => Verdict::Degraded,
        Severity::Note => Verdict::Runs,
    };
    findings.iter().filter(|finding| finding.counts()).map(verdict).min().unwrap_or(Verdict::Runs)
}

pub(super) fn fails(decision: &Decision) -> bool {
    on_one_node(&decision.findings) == Verdict::Fails
}

/// A workload's verdict over its pools.
///
/// `shared` are the findings that belong to no pool, which say why if there is none.
pub(super) fn verdict(pools: &[PoolDecision], shared: &[Finding]) -> Verdict {
    match pools.iter().map(|pool| on_one_node(&pool.decision.findings)).min() {
        Some(Verdict::Fails) if !pools.iter().all(|pool| fails(&pool.decision)) => Verdict::FailsSomewhere,
        Some(worst) => worst,
        None => on_one_node(shared),
    }
}

/// As over the pools of one cluster: it fails only if it fails in all.
pub(super) fn over_clusters(verdicts: &[Verdict]) -> Option<Verdict> {
    let worst = *verdicts.iter().min()?;
    let is_mixed = verdicts.iter().any(|verdict| *verdict != worst);
    Some(if worst == Verdict::Fails && is_mixed { Verdict::FailsSomewhere } else { worst })
}

/// Orders decisions, worst first: by verdict, then by how soon the pod is stopped, then by having anything to say.
pub(super) fn rank(decision: &Decision) -> impl Ord + use<> {
    let Decision { outcome, stage, findings, .. } = decision;
    (on_one_node(findings), stage.is_none(), *stage, *outcome == Outcome::Runs, *outcome, findings.is_empty())
}
