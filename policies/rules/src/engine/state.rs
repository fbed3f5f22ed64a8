//! The one word for a workload or a pod, and whether a standing fails the run.

use podfate_api::{FailOn, Readiness, Standing, State, Verdict};

use super::{Decision, Workload, failing};
use crate::base::prelude::*;
use crate::model::{Finding, Outcome, Stage};

impl Workload {
    /// The word for the workload. It is not `runs` if only a waiver or the baseline lets the verdict be that.
    pub(crate) fn state(&self) -> State {
        let is_stopped = self.pools.is_empty()
            || self.pools.iter().any(|pool| pool.decision.stage == Some(Stage::Scheduler))
            || self.all_findings().any(Finding::is_error);
        if self.verdict == Verdict::Runs && is_stopped {
            suppression(self.all_findings())
        } else {
            of_verdict(self.verdict)
        }
    }

    fn all_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(self.pools.iter().flat_map(|pool| &pool.decision.findings))
    }
}

impl Decision {
    /// The word for the pod on its node.
    pub(crate) fn state(&self) -> State {
        self.state_for(failing::on_one_node(&self.findings))
    }

    /// The word for the pod, where its `verdict` leaves some of the findings out.
    pub(crate) fn state_for(&self, verdict: Verdict) -> State {
        let is_pending = self.stage == Some(Stage::Scheduler);
        match (verdict, self.outcome) {
            (Verdict::Runs, Outcome::Runs) if self.stage.is_none() => State::Runs,
            (Verdict::Runs, _) => suppression(self.findings.iter()),
            _ if is_pending => State::Pending,
            (Verdict::Fails, Outcome::Invalid) => State::Invalid,
            (Verdict::Fails, Outcome::Rejected) => State::Rejected,
            (Verdict::Fails, Outcome::SandboxError) => State::SandboxError,
            (Verdict::Fails, Outcome::ContainerError) => State::ContainerError,
            (Verdict::Unschedulable, _) => State::Degraded,
            (verdict, _) => of_verdict(verdict),
        }
    }
}

/// Why the findings that stop a pod do not count.
fn suppression<'a>(mut findings: impl Iterator<Item = &'a Finding>) -> State {
    if findings.any(Finding::is_known) { State::Known } else { State::Waived }
}

fn of_verdict(verdict: Verdict) -> State {
    match verdict {
        Verdict::Fails => State::Fails,
        Verdict::FailsSomewhere => State::FailsSomewhere,
        Verdict::Unschedulable => State::Unschedulable,
        Verdict::Unknown => State::Unknown,
        Verdict::Degraded => State::Degraded,
        Verdict::Runs => State::Runs,
    }
}

pub(super) fn of_readiness(readiness: Readiness) -> State {
    match readiness {
        Readiness::Blocked => State::Blocked,
        Readiness::Unknown => State::Unknown,
        Readiness::AlreadyFailing => State::AlreadyFailing,
        Readiness::Ready => State::Ready,
    }
}

/// Whether a verdict reaches the line that `fail_on` draws. By default, whatever does not start fails the run.
pub(crate) fn verdict_fails(verdict: Verdict, fail_on: Option<FailOn>) -> bool {
    let mildest = match fail_on {
        Some(FailOn::Fails) => Verdict::Fails,
        Some(FailOn::FailsSomewhere) => Verdict::FailsSomewhere,
        Some(FailOn::Unschedulable | FailOn::Blocked) | None => Verdict::Unschedulable,
        Some(FailOn::Unknown) => Verdict::Unknown,
        Some(FailOn::Degraded) => Verdict::Degraded,
        Some(FailOn::Never) => return false,
    };
    verdict <= mildest
}

/// Whether a readiness reaches the line that `fail_on` draws.
pub(super) fn readiness_fails(readiness: Readiness, fail_on: Option<FailOn>) -> bool {
    match fail_on {
        Some(FailOn::Never) => false,
        Some(FailOn::Unknown | FailOn::Degraded) => readiness <= Readiness::Unknown,
        _ => readiness == Readiness::Blocked,
    }
}

/// One workload's standing over all its clusters. `None` if it has none.
pub(super) fn over_clusters(standings: &[Standing], fail_on: Option<FailOn>) -> Option<Standing> {
    let verdict = failing::over_clusters(&Vec::from_iter(standings.iter().map(|it| it.verdict)))?;
    let before = failing::over_clusters(&Vec::from_iter(standings.iter().filter_map(|it| it.before)));
    let readiness = standings.iter().filter_map(|standing| standing.readiness).min();
    let suppressed = standings.iter().map(|standing| standing.state).filter(|state| *state > State::Runs).min();
    let (state, fails_the_run) = match readiness {
        Some(readiness) => (of_readiness(readiness), readiness_fails(readiness, fail_on)),
        None if verdict == Verdict::Runs => (suppressed.unwrap_or(State::Runs), false),
        None => (of_verdict(verdict), verdict_fails(verdict, fail_on)),
    };
    Some(Standing { state, fails_the_run, verdict, before, readiness })
}
