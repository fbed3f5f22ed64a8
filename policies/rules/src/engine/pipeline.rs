//! The second half of the pipeline, once for each pool: the kubelet, the node, the runtime and the lints.

use super::decision::Decision;
use super::expected_pod::ExpectedPod;
use super::failing;
use super::options::Options;
use crate::base::prelude::*;
use crate::cluster::{Cluster, NodeContext, Pool};
use crate::model::{Finding, Moment, Outcome, Severity, Sink, Stage, Stop};
use crate::stages::kubelet::{self, Depth, IncomingPod};
use crate::stages::scheduler::{self, TargetNode};
use crate::stages::{lint, node, runtime};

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

    /// Judges the pod on one node. `reaches_linux` if the workload can land on a Linux node, this one or another.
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
        let mut sink = Sink::new(Stage::Kubelet);
        let record = kubelet::follow(&incoming, depth, &mut sink);
        let mut stop = sink.refusal.take();
        let first_moment = sink.of_pod().iter().find(|finding| finding.is_error()).and_then(Finding::moment);
        let mut findings = self.certain(sink);
        if !expected.is_final() {
            let first = stop.and(findings.iter().find(|finding| finding.is_error()));
            stop = first.map(|error| Stop::at(error.kubelet_outcome().unwrap_or(Outcome::Runs), error));
        }
        if depth != Depth::Admission {
            findings.append(&mut run(Stage::Kubelet, |sink| node::check(&context, sink)).into_findings());
            findings.append(&mut self.certain(run(Stage::Runtime, |sink| runtime::check(&context, memo, sink))));
            findings.append(&mut self.certain(run(Stage::Runtime, |sink| lint::check(&context, reaches_linux, sink))));
        }
        let of_scheduler = run(Stage::Scheduler, |sink| scheduler::check_pool(self.request(), target, sink));
        findings.append(&mut self.certain(of_scheduler));

        let stops_at = |stage| findings.iter().filter(move |finding| finding.stage() == Some(stage));
        let held = stops_at(Stage::Scheduler).next().map(|_| Stage::Scheduler);
        let kubelet_fails_at = stops_at(Stage::Kubelet).next().map(|_| first_moment.unwrap_or(Moment::Sandbox));
        let on_node =
            failing::first_to_stop(kubelet_fails_at, stops_at(Stage::Runtime).filter_map(Finding::moment).min());
        let stage = expected.first_pod_stopped_by().or(held).or(on_node).or(expected.stopped_by());
        (self.conclude(target.pool, stage, stop.as_ref(), findings), record)
    }

    /// The findings of a stage that no missing value or undecided policy could undo.
    fn certain(&self, sink: Sink) -> Vec<Finding> {
        let findings = sink.into_findings();
        if self.expected.is_final() {
            return findings;
        }
        findings.into_iter().filter_map(|finding| self.expected.certain(finding)).collect()
    }

    /// Joins what holds on every pool with a pool's `own` findings. `stop` is its kubelet's refusal.
    fn conclude(&self, pool: &Pool, stage: Option<Stage>, stop: Option<&Stop>, own: Vec<Finding>) -> Decision {
        let expected = self.expected;
        let mut findings = expected.findings.clone();
        // The kubelet would miss a claim too, but the scheduler never lets it try.
        let is_repeat = |new: &Finding| {
            expected.findings.iter().any(|old| old.field == new.field && old.is_error() && old.holds_pending())
        };
        findings.extend(
            without_repeats(own)
                .into_iter()
                .map(|finding| expected.waivers.on_pool(expected.trace_and_waive(finding), Some(pool)))
                .filter(|new| !is_repeat(new)),
        );
        findings.sort_by_key(|finding| finding.severity());
        let is_open = findings.iter().any(|finding| finding.severity() == Severity::Unknown);
        let (outcome, reason, message) = match expected.refusal.as_ref().map(|(_, stop)| stop).or(stop) {
            Some(stop) => (stop.outcome, stop.reason.clone(), stop.message.clone()),
            None if is_open => (Outcome::Unknown, String::new(), String::new()),
            None => (Outcome::Runs, String::new(), String::new()),
        };
        Decision { outcome, starts: failing::starts(stage, is_open), stage, reason, message, findings }
    }
}

fn run(stage: Stage, rules: impl FnOnce(&mut Sink)) -> Sink {
    let mut sink = Sink::new(stage);
    rules(&mut sink);
    sink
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
