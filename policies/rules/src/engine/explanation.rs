//! One pod on one node, with what the kubelet would ask of the runtime.

use serde_json::Value;

use super::expected_pod::ExpectedPod;
use super::failing::{self, Verdict};
use super::pipeline::Pipeline;
use super::workload::reaches_linux;
use super::{Decision, Fleet, Workload, templates};
use crate::base::go::quote;
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::{Finding, Outcome, Stage};
use crate::stages::kubelet::{Built, Depth, Event};
use crate::stages::node;
use crate::stages::scheduler::{self, TargetNode};

/// One pod on one node, with what the kubelet would ask of the runtime.
pub(crate) struct Explanation {
    pub node: Option<String>,
    /// The workload's verdict on this node.
    pub verdict: Verdict,
    pub decision: Decision,
    pub phase: Option<&'static str>,
    pub built: Built,
    pub preempted: Vec<String>,
    pub events: Vec<Event>,
}

impl Explanation {
    /// Explains a workload that reaches no pool, so that no kubelet has anything to say.
    pub(super) fn without_node(Workload { verdict, findings, .. }: Workload) -> Self {
        let (reason, message, built, preempted, events) = Default::default();
        let stage = findings.iter().any(Finding::holds_pending).then_some(Stage::Scheduler);
        let (outcome, starts) = (Outcome::Unknown, failing::starts(stage, true));
        let decision = Decision { outcome, starts, stage, reason, message, findings };
        Self { node: None, verdict, decision, phase: None, built, preempted, events }
    }
}

/// The one node that a pod is explained on.
pub(super) struct Choice<'a> {
    pub target: TargetNode<'a>,
    reaches_linux: bool,
    /// Why the scheduler would place the pod nowhere, if it would not.
    unschedulable: Vec<Finding>,
}

impl<'a> Pipeline<'a> {
    /// The node of `options.node`, or the one that the pod names, or else the pool on which it fares worst.
    pub fn choose(&self) -> Result<Choice<'a>, InputError> {
        let targets = self.targets();
        let reaches_linux = targets.as_deref().is_ok_and(reaches_linux);
        let (target, unschedulable) = match (self.options.node.given(), targets) {
            (Some(name), _) => (Some(self.asked_for(name)?), Vec::new()),
            (None, Ok(targets)) => (self.worst(targets), Vec::new()),
            (None, Err(causes)) if self.expected.pod.spec.node_name.given().is_some() => {
                let cause = causes.into_iter().next().map(|cause| InputError::new(cause.field, cause.message));
                return Err(cause.unwrap_or_else(no_node));
            }
            // The outcome is then what a kubelet would make of the pod, were it bound there.
            (None, Err(causes)) => {
                let target =
                    if causes.iter().any(Finding::holds_pending) { TargetNode::bound } else { TargetNode::scheduled };
                (scheduler::pools_for(&self.expected.pod, self.cluster).first().map(target), causes)
            }
        };
        Ok(Choice { target: target.ok_or_else(no_node)?, reaches_linux, unschedulable })
    }

    fn asked_for(&self, name: &str) -> Result<TargetNode<'a>, InputError> {
        let cluster = self.cluster;
        let pool = || cluster.pools.iter().find(|pool| pool.name == name).map(TargetNode::bound);
        TargetNode::named(cluster, name).or_else(pool).ok_or_else(|| {
            InputError::new(path!(node), format!("the cluster has no node or pool {}", quote(name))).within("options")
        })
    }

    fn worst(&self, targets: Vec<TargetNode<'a>>) -> Option<TargetNode<'a>> {
        if let [only] = *targets {
            return Some(only);
        }
        let decided = self.decide(&targets).into_iter().zip(targets);
        decided.min_by_key(|(pool, _)| failing::rank(&pool.decision)).map(|(_, target)| target)
    }

    fn explain(&self, depth: Depth) -> Result<Explanation, InputError> {
        let Choice { target, reaches_linux, unschedulable } = self.choose()?;
        let (mut decision, record) = self.follow(&target, depth, reaches_linux, &mut Default::default());
        let verdict = if unschedulable.is_empty() {
            failing::on_one_node(&decision.findings)
        } else {
            let stage = unschedulable.iter().any(Finding::holds_pending).then_some(Stage::Scheduler);
            (decision.starts, decision.stage) = (failing::starts(stage, true), stage);
            if stage.is_none() && decision.outcome == Outcome::Runs {
                decision.outcome = Outcome::Unknown;
            }
            failing::verdict(&[], &unschedulable)
        };
        if matches!(depth, Depth::Requests(_)) {
            // A node's own faults are shown, as `check` shows them, and do not count against the pod.
            let of_node = node::findings(&target.node, self.cluster)
                .into_iter()
                .map(|finding| self.expected.trace_and_waive(finding));
            decision.findings.extend(of_node);
            decision.findings.sort_by_key(|finding| finding.severity());
        }
        decision.findings.splice(..0, unschedulable);

        let member = &target.node.member.name;
        let is_named = target.is_bound && target.pool.node(member).is_some();
        Ok(Explanation {
            node: Some(if is_named { member.clone() } else { target.pool.name.clone() }),
            verdict,
            decision,
            phase: record.phase,
            built: record.built,
            preempted: record.preempted,
            events: record.events,
        })
    }
}

fn no_node() -> InputError {
    InputError::new(FieldPath::ROOT, "there is no node to judge the pod on")
}

impl Fleet {
    pub(crate) fn explanation(&self, object: &Value) -> Result<Explanation, InputError> {
        self.explanation_with(object, Secrets::Hidden)
    }

    pub(crate) fn explanation_with(&self, object: &Value, secrets: Secrets) -> Result<Explanation, InputError> {
        self.pipeline(&self.worst_expected_pod(object)?, &self.cluster).explain(Depth::Requests(secrets))
    }

    /// Judges a pod as far as the kubelet's admission.
    pub(crate) fn admission(&self, object: &Value) -> Result<Decision, InputError> {
        Ok(self.pipeline(&self.worst_expected_pod(object)?, &self.cluster).explain(Depth::Admission)?.decision)
    }

    /// The pod of the object's template that fares worst.
    fn worst_expected_pod(&self, object: &Value) -> Result<ExpectedPod, InputError> {
        let complaint = || InputError::new(path!(kind), format!("a {} makes no pod", json::text_at(object, "kind")));
        let verdict = |expected: &ExpectedPod| self.pipeline(expected, &self.cluster).judge().verdict;
        templates::worst(self.expected_pods(object)?, verdict).ok_or_else(complaint)
    }
}
