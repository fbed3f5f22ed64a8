//! A workload's result as a run gives it: each finding once, and like pools together.

use alloc::rc::Rc;

use podfate_api::{self as api, FailOn, Judged, OnPools, Standing};

use crate::base::prelude::*;
use crate::engine::what_if::Comparison;
use crate::engine::{Decision, PoolDecision, Workload, state};
use crate::model::Finding;

pub(super) fn of_workload(workload: &Workload, fail_on: Option<FailOn>) -> Judged {
    let (verdict, mut findings, mut pools) = (workload.verdict, Findings::own(&workload.findings), Vec::new());
    let mut previous = None;
    for PoolDecision { name, decision } in &workload.pools {
        let is_repeat = previous.replace(decision).is_some_and(|previous| Rc::ptr_eq(previous, decision));
        if let Some(OnPools { names, .. }) = pools.last_mut().filter(|_| is_repeat) {
            names.push(name.clone());
            continue;
        }
        let Decision { outcome, starts, stage, reason, message, .. } = &**decision;
        let answer = OnPools {
            names: Vec::new(),
            state: decision.state(),
            outcome: Some(*outcome),
            starts: *starts,
            stage: *stage,
            reason: reason.clone(),
            message: message.clone(),
            before: None,
            readiness: None,
            findings: findings.indices(&decision.findings),
        };
        add(&mut pools, name, answer);
    }
    let fails_the_run = state::verdict_fails(verdict, fail_on);
    Judged {
        kind: workload.kind.clone(),
        namespace: workload.namespace.clone(),
        name: workload.name.clone(),
        change: workload.novelty,
        standing: Standing { state: workload.state(), fails_the_run, verdict, before: None, readiness: None },
        findings: findings.written,
        own_findings: workload.findings.len(),
        pools,
    }
}

pub(super) fn of_comparison(comparison: &Comparison, fail_on: Option<FailOn>) -> Judged {
    let (readiness, mut findings, mut pools) = (comparison.readiness, Findings::own(&comparison.findings), Vec::new());
    for pool in &comparison.pools {
        let answer = OnPools {
            names: Vec::new(),
            state: state::of_readiness(pool.readiness),
            outcome: pool.after,
            starts: None,
            stage: None,
            reason: String::new(),
            message: String::new(),
            before: pool.before,
            readiness: Some(pool.readiness),
            findings: findings.indices(&pool.findings),
        };
        add(&mut pools, &pool.name, answer);
    }
    Judged {
        kind: comparison.kind.clone(),
        namespace: comparison.namespace.clone(),
        name: comparison.name.clone(),
        change: None,
        standing: Standing {
            state: state::of_readiness(readiness),
            fails_the_run: state::readiness_fails(readiness, fail_on),
            verdict: comparison.after,
            before: Some(comparison.before),
            readiness: Some(readiness),
        },
        findings: findings.written,
        own_findings: comparison.findings.len(),
        pools,
    }
}

/// Adds a pool with its `answer`, which has no names. It joins the pool before it if they answer alike.
fn add(pools: &mut Vec<OnPools>, name: &str, mut answer: OnPools) {
    if let Some(last) = pools.last_mut() {
        let names = core::mem::take(&mut last.names);
        let is_alike = *last == answer;
        last.names = names;
        if is_alike {
            return last.names.push(name.into());
        }
    }
    answer.names.push(name.into());
    pools.push(answer);
}

/// A workload's distinct findings.
#[derive(Default)]
struct Findings<'a> {
    /// Each one that was met, with the index of its text, by field and message.
    seen: BTreeMap<(&'a FieldPath, &'a str), Vec<(&'a Finding, usize)>>,
    written: Vec<api::Finding>,
}

impl<'a> Findings<'a> {
    fn own(findings: &'a [Finding]) -> Self {
        let mut own = Self { written: findings.iter().map(Into::into).collect(), ..Self::default() };
        for (finding, index) in findings.iter().zip(0..) {
            own.seen.entry((&finding.field, &finding.message)).or_default().push((finding, index));
        }
        own
    }

    fn indices(&mut self, findings: &'a [Finding]) -> Vec<usize> {
        findings.iter().map(|finding| self.index(finding)).collect()
    }

    fn index(&mut self, finding: &'a Finding) -> usize {
        let alike = self.seen.entry((&finding.field, &finding.message)).or_default();
        if let Some((_, index)) = alike.iter().find(|(seen, _)| *seen == finding) {
            return *index;
        }
        let text = api::Finding::from(finding);
        let known = alike.iter().map(|(_, index)| *index).find(|index| self.written.get(*index) == Some(&text));
        let index = known.unwrap_or(self.written.len());
        self.written.extend(known.is_none().then_some(text));
        alike.push((finding, index));
        index
    }
}
