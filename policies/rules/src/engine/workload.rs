//! A workload on every pool that it reaches. This is the result that the other views start from.

use serde::Serialize;
use serde_json::Value;

use super::candidate::Candidate;
use super::failing::{self, Verdict};
use super::pipeline::Pipeline;
use super::release::Release;
use super::{Decision, Fleet};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::Finding;
use crate::stages::kubelet::Depth;
use crate::stages::runtime;
use crate::stages::scheduler::{self, Landing};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Workload {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub verdict: Verdict,
    /// What no pool's decision can carry: why no pool is reachable, and what else is wrong then.
    pub findings: Vec<Finding>,
    /// The reachable pools.
    pub pools: Vec<PoolDecision>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PoolDecision {
    pub name: String,
    #[serde(flatten)]
    pub decision: Decision,
}

pub(super) fn reaches_linux(landings: &[Landing]) -> bool {
    landings.iter().any(|landing| !landing.node.is_windows())
}

impl<'a> Pipeline<'a> {
    /// The nodes to judge the pod on, or the scheduler's reasons for finding none.
    pub fn landings(&self) -> Result<Vec<Landing<'a>>, Vec<Finding>> {
        let Self { candidate, cluster, .. } = *self;
        let anywhere = || scheduler::pools_for(&candidate.pod, cluster).iter().map(Landing::scheduled).collect();
        match scheduler::reach(self.request()) {
            Ok(landings) if candidate.open.hides_placement() || landings.iter().any(Landing::is_doubtful) => {
                Ok(self.without_avoidable_failures(landings))
            }
            Ok(landings) => Ok(landings),
            // A pod that is refused, or that no further node would help, fails wherever it was meant to go.
            Err(_) if candidate.refusal.is_some() || candidate.waits_for_good() => Ok(anywhere()),
            Err(causes) if causes.iter().any(|cause| candidate.certain(cause.clone()).is_none()) => {
                Ok(self.without_avoidable_failures(anywhere()))
            }
            Err(causes) => {
                Err(causes.into_iter().map(|cause| candidate.waivers.on_pool(candidate.adopt(cause), None)).collect())
            }
        }
    }

    /// Where the pod lands is a guess, so what was not given may keep it off the pools where it would fail.
    fn without_avoidable_failures(&self, landings: Vec<Landing<'a>>) -> Vec<Landing<'a>> {
        let decided = self.decide(&landings).into_iter().zip(&landings);
        let sound: Vec<_> = decided.filter(|(pool, _)| !failing::fails(&pool.decision)).map(|(_, it)| *it).collect();
        if sound.is_empty() { landings } else { sound }
    }

    /// One decision for each landing.
    pub fn decide(&self, landings: &[Landing<'a>]) -> Vec<PoolDecision> {
        let (reaches_linux, mut memo) = (reaches_linux(landings), runtime::Memo::default());
        let decide = |landing: &Landing<'a>| {
            let (decision, _) = self.follow(landing, Depth::Errors, reaches_linux, &mut memo);
            PoolDecision { name: landing.pool.name.clone(), decision }
        };
        landings.iter().map(decide).collect()
    }

    pub fn judge(&self) -> Workload {
        let candidate = self.candidate;
        let (pools, findings) = match self.landings() {
            Ok(landings) => (self.decide(&landings), Vec::new()),
            Err(causes) => (Vec::new(), [causes, candidate.findings.clone()].concat()),
        };
        Workload {
            kind: candidate.owner.kind.clone(),
            namespace: candidate.pod.namespace().into(),
            name: candidate.owner.name.clone(),
            verdict: failing::verdict(&pools, &findings),
            findings,
            pools,
        }
    }
}

impl Fleet {
    /// `cluster` is this fleet's own, or a supposed one.
    pub(super) fn pipeline<'a>(&'a self, candidate: &'a Candidate, cluster: &'a Cluster) -> Pipeline<'a> {
        Pipeline { candidate, cluster, options: &self.options }
    }

    /// `None` if the object makes no pod and is sound, or is a pod that has finished.
    pub(crate) fn judge(&self, object: &Value) -> Result<Option<Workload>, InputError> {
        self.judge_in(object, &Release::default())
    }

    pub(crate) fn judge_in(&self, object: &Value, release: &Release) -> Result<Option<Workload>, InputError> {
        let candidates = self.candidates_in(object, release)?;
        if candidates.is_empty() {
            return Ok(self.judge_other(object, release, &self.cluster));
        }
        let unfinished = candidates.iter().filter(|candidate| !candidate.has_finished());
        Ok(unfinished.map(|candidate| self.pipeline(candidate, &self.cluster).judge()).reduce(Workload::with))
    }
}

impl Workload {
    /// Two templates of one object as one: it needs the pods of both.
    fn with(mut self, other: Self) -> Self {
        self.verdict = self.verdict.min(other.verdict);
        add_new(&mut self.findings, other.findings);
        for mut new in other.pools {
            let Some(old) = self.pools.iter_mut().find(|old| old.name == new.name) else {
                self.pools.push(new);
                continue;
            };
            if failing::gravity(&new.decision) < failing::gravity(&old.decision) {
                core::mem::swap(old, &mut new);
            }
            add_new(&mut old.decision.findings, new.decision.findings);
        }
        self
    }
}

pub(super) fn add_new(findings: &mut Vec<Finding>, mut others: Vec<Finding>) {
    others.retain(|other| !findings.contains(other));
    findings.append(&mut others);
    findings.sort_by_key(|finding| finding.severity);
}
