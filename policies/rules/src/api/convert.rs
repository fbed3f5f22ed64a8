//! The engine's results as the answers have them. This is where their findings become text.

use podfate_api as api;

use crate::engine::explanation::Explanation;
use crate::engine::what_if::{Comparison, PoolComparison};
use crate::engine::{Decision, PoolDecision, Workload, state};
use crate::model::written_findings;
use crate::stages::kubelet::Built;

impl From<&Decision> for api::Decision {
    fn from(decision: &Decision) -> Self {
        let (state, findings) = (Some(decision.state()), written_findings(&decision.findings));
        let Decision { outcome, starts, stage, ref reason, ref message, .. } = *decision;
        Self { outcome, starts, stage, state, reason: reason.clone(), message: message.clone(), findings }
    }
}

impl From<Decision> for api::Decision {
    fn from(decision: Decision) -> Self {
        Self::from(&decision)
    }
}

impl From<Workload> for api::Workload {
    fn from(workload: Workload) -> Self {
        let state = Some(workload.state());
        let Workload { kind, namespace, name, novelty, verdict, findings, pools } = workload;
        let pool = |PoolDecision { name, decision }| api::PoolDecision { name, decision: (&*decision).into() };
        let (findings, pools) = (written_findings(&findings), pools.into_iter().map(pool).collect());
        Self { kind, namespace, name, change: novelty, verdict, state, findings, pools }
    }
}

impl From<Comparison> for api::Comparison {
    fn from(Comparison { kind, namespace, name, readiness, before, after, findings, pools }: Comparison) -> Self {
        let pool = |PoolComparison { name, readiness, before, after, findings }| api::PoolComparison {
            name,
            readiness,
            before,
            after,
            findings: written_findings(&findings),
        };
        let (findings, pools) = (written_findings(&findings), pools.into_iter().map(pool).collect());
        Self { kind, namespace, name, readiness, before, after, findings, pools }
    }
}

impl From<Explanation> for api::Explanation {
    fn from(Explanation { node, verdict, decision, phase, built, preempted, events }: Explanation) -> Self {
        let Built { sandbox, containers, container_errors, etc_hosts } = built;
        Self {
            node,
            verdict,
            fails_the_run: state::verdict_fails(verdict, None),
            decision: api::Decision { state: Some(decision.state_for(verdict)), ..decision.into() },
            phase: phase.map(Into::into),
            sandbox,
            containers: containers.into_iter().collect(),
            container_errors,
            etc_hosts,
            preempted,
            events,
        }
    }
}
