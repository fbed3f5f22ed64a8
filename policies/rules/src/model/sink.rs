//! The sink into which every stage reports.

use super::{Finding, Outcome, Stage};
use crate::base::prelude::*;

/// A refusal by the API server or the kubelet, as the API would show it.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub outcome: Outcome,
    pub reason: String,
    pub message: String,
}

impl Stop {
    pub fn at(outcome: Outcome, error: &Finding) -> Self {
        Self { outcome, reason: error.reason.clone(), message: error.message.clone() }
    }
}

/// What one stage has reported of one pod. Each error is marked with that stage as it comes in.
pub(crate) struct Sink {
    stage: Stage,
    of_workload: Vec<Finding>,
    of_pod: Vec<Finding>,
    /// The stage's first refusal.
    pub refusal: Option<Stop>,
}

impl Sink {
    pub fn new(stage: Stage) -> Self {
        Self { stage, of_workload: Vec::new(), of_pod: Vec::new(), refusal: None }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Adds a finding whose field starts at the pod.
    pub fn push(&mut self, finding: Finding) {
        self.of_pod.push(finding.in_stage(self.stage));
    }

    /// Adds findings whose fields start at the pod.
    pub fn extend(&mut self, findings: impl IntoIterator<Item = Finding>) {
        findings.into_iter().for_each(|finding| self.push(finding));
    }

    /// Adds findings whose fields start at the workload.
    pub fn extend_workload(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.of_workload.extend(findings.into_iter().map(|finding| finding.in_stage(self.stage)));
    }

    /// Records a refusal, unless there is an earlier one.
    pub fn refuse(&mut self, refusal: Option<Stop>) {
        self.refusal = self.refusal.take().or(refusal);
    }

    pub fn of_pod(&self) -> &[Finding] {
        &self.of_pod
    }

    pub fn of_workload(&self) -> &[Finding] {
        &self.of_workload
    }

    /// All findings, the workload's first. `trace` is applied to each of the pod's.
    pub fn into_traced(mut self, trace: impl FnMut(&mut Finding)) -> Vec<Finding> {
        self.of_pod.iter_mut().for_each(trace);
        self.into_findings()
    }

    /// All findings with their fields as they were reported, the workload's first.
    pub fn into_findings(mut self) -> Vec<Finding> {
        self.of_pod.splice(..0, self.of_workload);
        self.of_pod
    }
}
