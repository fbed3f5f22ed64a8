//! A workload on every pool that it reaches. This is the result that the other views start from.

use alloc::rc::Rc;

use podfate_api::{Earlier, Novelty};
use serde_json::Value;

use super::Fleet;
use super::baseline::Known;
use super::decision::{Decision, PoolDecision};
use super::expected_pod::{ExpectedPod, TemplatePod};
use super::failing::{self, Verdict};
use super::keep_away;
use super::live::disagreement;
use super::pipeline::Pipeline;
use super::release::Release;
use super::running::key_of;
use super::templates::{self, PoolResult};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::nodes::classes::Dependencies;
use crate::cluster::{Cluster, Pool};
use crate::model::Finding;
use crate::stages::kubelet::{self, Depth};
use crate::stages::runtime;
use crate::stages::scheduler::{self, TargetNode};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Workload {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub novelty: Option<Novelty>,
    pub verdict: Verdict,
    /// What no pool's decision can carry: why no pool is reachable, and what else is wrong then.
    pub findings: Vec<Finding>,
    /// The reachable pools.
    pub pools: Vec<PoolDecision>,
}

pub(super) fn reaches_linux(targets: &[TargetNode]) -> bool {
    targets.iter().any(|target| !target.node.is_windows())
}

impl<'a> Pipeline<'a> {
    /// The nodes to judge the pod on, or the scheduler's reasons for finding none.
    pub fn targets(&self) -> Result<Vec<TargetNode<'a>>, Vec<Finding>> {
        let Self { expected, cluster, .. } = *self;
        let anywhere = || scheduler::pools_for(&expected.pod, cluster).iter().map(TargetNode::scheduled).collect();
        let may_be_undone = |cause: &Finding| {
            expected.certain(cause.clone()).is_none_or(|left| left.holds_pending() != cause.holds_pending())
        };
        match scheduler::reach(self.request()) {
            Ok(targets) if expected.open.hides_placement() || targets.iter().any(TargetNode::is_doubtful) => {
                Ok(self.without_avoidable_failures(targets))
            }
            Ok(targets) => Ok(targets),
            // A pod that is refused, or that no further node would help, fails wherever it was meant to go.
            Err(_) if expected.is_refused_at_once() || expected.waits_for_good() => Ok(anywhere()),
            Err(causes) if causes.iter().any(may_be_undone) => Ok(self.without_avoidable_failures(anywhere())),
            Err(causes) => Err(causes
                .into_iter()
                .map(|cause| expected.waivers.on_pool(expected.trace_and_waive(cause), None))
                .collect()),
        }
    }

    /// Leaves out the pools where the pod fails, unless that is all. What was not given may keep it off them.
    fn without_avoidable_failures(&self, targets: Vec<TargetNode<'a>>) -> Vec<TargetNode<'a>> {
        let decided = self.decide(&targets).into_iter().zip(&targets);
        let sound: Vec<_> = decided.filter(|(pool, _)| !failing::fails(&pool.decision)).map(|(_, it)| *it).collect();
        if sound.is_empty() { targets } else { sound }
    }

    /// Decides the pod's fate on each node, and only once for those that are alike in all that it depends on.
    pub fn decide(&self, targets: &[TargetNode<'a>]) -> Vec<PoolDecision> {
        let (reaches_linux, mut memo) = (reaches_linux(targets), runtime::Memo::default());
        let ExpectedPod { pod, waivers, .. } = self.expected;
        let dependencies = Dependencies::of(pod, self.cluster, kubelet::asks_for_apparmor(pod));
        let mut classes: Vec<(&Pool, Rc<Decision>)> = Vec::new();
        let decide = |target: &TargetNode<'a>| {
            let mut follow = || self.follow(target, Depth::Errors, reaches_linux, &mut memo).0;
            let stands_apart = waivers.mind_pools() || scheduler::minds_the_pool(self.request(), target);
            let class = classes.iter().find(|(pool, _)| !stands_apart && dependencies.are_alike(pool, target.pool));
            let decision = match class {
                Some((_, decision)) => {
                    debug_assert_eq!(**decision, follow(), "a rule reads what pools of one class need not share");
                    decision.clone()
                }
                None => {
                    let new = follow();
                    let same = classes.iter().rfind(|(_, known)| **known == new);
                    let decision = same.map_or_else(|| Rc::new(new), |(_, known)| known.clone());
                    classes.extend((!stands_apart).then(|| (target.pool, decision.clone())));
                    decision
                }
            };
            PoolDecision { name: target.pool.name.clone(), decision }
        };
        targets.iter().map(decide).collect()
    }

    pub fn judge(&self) -> Workload {
        let expected = self.expected;
        let (pools, findings) = match self.targets() {
            Ok(targets) => (self.decide(&targets), Vec::new()),
            Err(causes) => (Vec::new(), [causes, expected.findings.clone()].concat()),
        };
        Workload {
            kind: expected.workload.kind.clone(),
            namespace: expected.pod.namespace().into(),
            name: expected.workload.name.clone(),
            novelty: expected.workload.novelty,
            verdict: failing::verdict(&pools, &findings),
            findings,
            pools,
        }
    }
}

impl Fleet {
    /// The pods that `object` makes, as the API server would store them.
    pub(super) fn expected_pods(&self, object: &Value) -> Result<Vec<ExpectedPod>, InputError> {
        self.expected_pods_in(object, &Release::default())
    }

    pub(super) fn expected_pods_in(&self, object: &Value, release: &Release) -> Result<Vec<ExpectedPod>, InputError> {
        let mut templates = TemplatePod::all(object, &self.options, release)?;
        self.running.compare(&mut templates, object, release, &self.options, &self.cluster);
        Ok(templates.into_iter().map(|template| template.store(&self.cluster)).collect())
    }

    /// The pipeline for one pod. `cluster` is this fleet's own, or a supposed one.
    pub(super) fn pipeline<'a>(&'a self, expected: &'a ExpectedPod, cluster: &'a Cluster) -> Pipeline<'a> {
        Pipeline { expected, cluster, options: &self.options }
    }

    /// Judges an object. `None` if the object makes no pod and is sound, or is a pod that has finished.
    pub(crate) fn judge(&self, object: &Value) -> Result<Option<Workload>, InputError> {
        self.judge_in(object, &Release::default())
    }

    /// Judges an object of a release. What it had before a change is known, and does not count.
    pub(crate) fn judge_in(&self, object: &Value, release: &Release) -> Result<Option<Workload>, InputError> {
        let judged = self.judge_now(object, release)?;
        let is_sound = judged.as_ref().is_none_or(|workload| workload.verdict == Verdict::Runs);
        match (!is_sound).then(|| self.known_before(object)).flatten() {
            Some(known) => self.judge_now(object, &Release { known, ..release.clone() }),
            None => Ok(judged),
        }
    }

    /// The findings of the version of `object` that the releases deployed before a change.
    fn known_before(&self, object: &Value) -> Option<Vec<Known>> {
        let (fleet, key) = (self.earlier.as_ref()?, key_of(object, self.options.namespace()));
        let Earlier { object, delivery } = self.options.earlier.as_ref()?.get(*self.earlier_by_key.get(&key)?)?;
        let old = fleet.judge_now(&json::parse(object.as_str()).ok()?, &delivery.clone().into()).ok()??;
        let of_pools = old.pools.iter().flat_map(|pool| pool.decision.findings.iter().map(|it| (it, Some(&pool.name))));
        let all = old.findings.iter().map(|it| (it, None)).chain(of_pools).filter(|(it, _)| !it.is_waived());
        Some(all.map(|(finding, pool)| Known::of_earlier(finding, pool)).collect())
    }

    fn judge_now(&self, object: &Value, release: &Release) -> Result<Option<Workload>, InputError> {
        let mut expected_pods = self.expected_pods_in(object, release)?;
        if expected_pods.is_empty() {
            return Ok(self.judge_other(object, release, &self.cluster));
        }
        let unfinished = expected_pods.iter_mut().filter(|expected| !expected.has_finished());
        let judge = |expected: &mut ExpectedPod| {
            let mut workload = self.judge_beside_observed(expected);
            if workload.verdict == Verdict::FailsSomewhere {
                keep_away::add_to_fixes(&mut workload.pools, &expected.pod, &self.cluster);
            }
            workload
        };
        Ok(unfinished.map(judge).reduce(Workload::with))
    }

    /// Judges one pod, and says so if the live cluster shows it stuck where no failure is predicted.
    fn judge_beside_observed(&self, expected: &mut ExpectedPod) -> Workload {
        let predicted = self.pipeline(expected, &self.cluster).judge();
        let is_stopped = |pool: &PoolDecision| pool.decision.starts == Some(false);
        let may_start = !predicted.pools.is_empty() && !predicted.pools.iter().any(is_stopped);
        let Some(stuck) = disagreement::stuck(&self.options.observed, &expected.workload).filter(|_| may_start) else {
            return predicted;
        };
        expected.findings.push(expected.trace_and_waive(disagreement::finding(stuck)));
        let mut as_observed = self.cluster.clone();
        as_observed.assumptions.missing.extend(disagreement::missed(stuck));
        self.pipeline(expected, &as_observed).judge()
    }
}

impl Workload {
    /// Joins the result of another template of the same object.
    fn with(mut self, other: Self) -> Self {
        self.verdict = self.verdict.min(other.verdict);
        templates::join_findings(&mut self.findings, other.findings);
        templates::join_pools(&mut self.pools, other.pools);
        self
    }
}

impl PoolResult for PoolDecision {
    fn name(&self) -> &str {
        &self.name
    }

    fn rank(&self) -> impl Ord + use<> {
        failing::rank(&self.decision)
    }

    fn findings(&mut self) -> &mut Vec<Finding> {
        &mut Rc::make_mut(&mut self.decision).findings
    }
}
