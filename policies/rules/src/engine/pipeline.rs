//! The second half of the pipeline, once for each pool: the kubelet, the node, the runtime and the lints.

use core::mem::take;

use super::decision::Decision;
use super::expected_pod::ExpectedPod;
use super::failing;
use super::options::Options;
use crate::base::prelude::*;
use crate::cluster::{Cluster, NodeContext, Pool};
use crate::model::{Finding, Moment, Outcome, Severity, Stage, Stop};
use crate::stages::kubelet::{self, Depth, IncomingPod};
use crate::stages::scheduler::{self, TargetNode};
use crate::stages::{controller, lint, node, runtime};

/// One workload's way through one cluster.
#[derive(Clone, Copy)]
pub(super) struct Pipeline<'a> {
    pub expected: &'a ExpectedPod,
    pub cluster: &'a Cluster,
    pub options: &'a Options,
}

impl<'a> Pipeline<'a> {
    pub fn request(&self) -> scheduler::Request<'a> {
        scheduler::Request { workload: &self.expected.workload, pod: &self.expected.pod, cluster: self.cluster }
    }

    /// `reaches_linux` if the workload can land on a Linux node, this one or another.
    pub fn follow(
        &self,
        target: &TargetNode<'a>,
        depth: Depth,
        reaches_linux: bool,
        memo: &mut runtime::Memo<'a>,
    ) -> (Decision, kubelet::Record) {
        let Self { expected, cluster, options } = *self;
        let context = NodeContext { pod: &expected.pod, node: target.node, cluster };
        let incoming = IncomingPod {
            workload: &expected.workload,
            context,
            is_bound: target.is_bound,
            residents: target.residents,
            was_refused: expected.refusal.is_some(),
            asked_node: options.node.given(),
            now: options.now.as_ref(),
        };
        let mut record = kubelet::follow(&incoming, depth);
        if !expected.open.is_empty() {
            self.keep_what_is_certain(&mut record);
        }
        let mut findings: Vec<Finding> = take(&mut record.findings)
            .into_iter()
            .map(|(outcome, finding)| self.with_effect(outcome, finding))
            .collect();
        if depth != Depth::Admission {
            findings.extend(node::check(&context));
        }
        let kubelet_fails_at =
            findings.iter().any(Finding::is_error).then(|| record.fails_at.unwrap_or(Moment::Sandbox));
        let mut runtime_fails_at = None;
        if depth != Depth::Admission {
            let of_kubelet = findings.len();
            runtime::check(&context, memo, &mut findings);
            self.sift(&mut findings, of_kubelet);
            runtime_fails_at =
                findings.iter().skip(of_kubelet).filter(|it| it.is_error()).map(runtime::moment_of).min();
            let of_others = findings.len();
            lint::check(&context, reaches_linux, &mut findings);
            self.sift(&mut findings, of_others);
        }
        let on_node = failing::first_to_stop(kubelet_fails_at, runtime_fails_at);
        let mut of_scheduler = Vec::from_iter(scheduler::on_pool(self.request(), target));
        self.sift(&mut of_scheduler, 0);
        let held = of_scheduler.iter().any(scheduler::holds_back).then_some(Stage::Scheduler);
        findings.append(&mut of_scheduler);
        let stage = expected.first_pod_stopped_by().or(held).or(on_node).or(expected.stopped_by());
        (self.conclude(target.pool, stage, &record, findings), record)
    }

    fn keep_what_is_certain(&self, record: &mut kubelet::Record) {
        let certain = |(outcome, finding)| Some((outcome, self.expected.certain(finding)?));
        record.findings = take(&mut record.findings).into_iter().filter_map(certain).collect();
        let first = record.findings.iter().find(|(_, finding)| finding.is_error());
        record.stop = record.stop.take().and(first).map(|(outcome, error)| Stop::at(*outcome, error));
    }

    /// Leaves what is certain of the findings from `start` on.
    fn sift(&self, findings: &mut Vec<Finding>, start: usize) {
        if !self.expected.open.is_empty() {
            let new = findings.split_off(start);
            findings.extend(new.into_iter().filter_map(|finding| self.expected.certain(finding)));
        }
    }

    fn conclude(&self, pool: &Pool, stage: Option<Stage>, record: &kubelet::Record, own: Vec<Finding>) -> Decision {
        let expected = self.expected;
        let mut findings = expected.findings.clone();
        // The kubelet would miss a claim too, but the scheduler never lets it try.
        let is_told = |new: &Finding| {
            expected.findings.iter().any(|old| old.field == new.field && old.is_error() && scheduler::holds_back(old))
        };
        findings.extend(
            without_repeats(own)
                .into_iter()
                .map(|finding| expected.waivers.on_pool(expected.trace_and_waive(finding), Some(pool)))
                .filter(|new| !is_told(new)),
        );
        findings.sort_by_key(|finding| finding.severity);
        let is_open = findings.iter().any(|finding| finding.severity == Severity::Unknown);
        let (outcome, reason, message) = match expected.refusal.as_ref().map(|(_, stop)| stop).or(record.stop.as_ref())
        {
            Some(stop) => (stop.outcome, stop.reason.clone(), stop.message.clone()),
            None if is_open => (Outcome::Unknown, String::new(), String::new()),
            None => (Outcome::Runs, String::new(), String::new()),
        };
        Decision { outcome, starts: failing::starts(stage, is_open), stage, reason, message, findings }
    }

    /// What a user sees of the kubelet's refusal depends on the pod's controller, of which the kubelet knows nothing.
    fn with_effect(&self, outcome: Outcome, finding: Finding) -> Finding {
        if !finding.consequence.is_empty() {
            return finding;
        }
        let is_running = self.expected.pod.is_running();
        let effect = match outcome {
            Outcome::Invalid | Outcome::Unknown | Outcome::Runs => return finding,
            Outcome::Rejected if is_running => "The pod runs now, and fails when its node's kubelet restarts.",
            _ if is_running => "The pod runs now, and gets stuck when it has to be started again.",
            Outcome::Rejected => controller::after_rejection(self.expected.workload.controller()),
            Outcome::SandboxError => {
                "The pod stays in ContainerCreating while the kubelet retries without end. Only its events say why."
            }
            Outcome::ContainerError => "The pod stays Pending while the kubelet retries this container without end.",
        };
        finding.consequence(effect)
    }
}

/// Containers that inherit one pod-level setting all arrive at the same finding.
fn without_repeats(findings: Vec<Finding>) -> Vec<Finding> {
    if findings.len() < 2 {
        return findings;
    }
    let mut seen = BTreeSet::new();
    let is_new: Vec<bool> = findings.iter().map(|finding| seen.insert(finding)).collect();
    findings.into_iter().zip(is_new).filter(|(_, is_new)| *is_new).map(|(finding, _)| finding).collect()
}
