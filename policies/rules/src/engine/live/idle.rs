//! A workload that has no pod to tell of it.

use podfate_api::{Cause, Verdict};
use serde_json::Value;

use super::status::{holding, number};
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::model::{Finding, Severity, Source, Stage};

const NO_LOG: &str =
    "Its pods are gone, and their logs with them. Run it again, with restartPolicy: Never to keep them.";

/// What there is to say of such a workload.
pub(super) struct Idle {
    pub cause: Cause,
    pub headline: String,
    pub next: String,
    /// Whether its template would tell more, given the cluster's nodes and objects, or then its kubelets' settings.
    pub wants_prediction: bool,
}

impl Idle {
    /// Reads why a workload has no pod at work. `None` if it has some after all, which a selector may have hidden.
    pub fn of(workload: &Value) -> Option<Self> {
        let number = |path| number(workload, path);
        let new = |cause, headline: &str, next: &str, wants_prediction| {
            Some(Self { cause, headline: headline.into(), next: next.into(), wants_prediction })
        };
        if let Some(failed) = holding(workload, "Failed") {
            let headline = format!("it has failed ({}): {}", text_at(failed, "reason"), text_at(failed, "message"));
            return new(Cause::Application, &headline, NO_LOG, true);
        }
        let is_active =
            number("status.active") > 0 || !at(workload, "status.active").as_array().is_none_or(Vec::is_empty);
        match text_at(workload, "kind") {
            _ if is_active || number("status.replicas") + number("status.currentNumberScheduled") > 0 => None,
            _ if holding(workload, "Complete").is_some() => new(Cause::None, "it has finished", "", false),
            _ if *at(workload, "spec.suspend") == true => new(Cause::None, "it is suspended", "", false),
            _ if *at(workload, "spec.replicas") == 0 => new(Cause::None, "it is scaled to zero", "", false),
            "CronJob" => new(Cause::None, "it waits for its schedule", "", true),
            "DaemonSet" if number("status.observedGeneration") > 0 && number("status.desiredNumberScheduled") == 0 => {
                let next = "Compare its selectors and tolerations with the nodes.";
                new(Cause::None, "it matches no node, so it has no pod", next, true)
            }
            _ => new(Cause::Starting, "its controller has made no pod yet", "Ask again in a moment.", true),
        }
    }
}

impl Fleet {
    /// Adds what the workload's template says of its next pod, if that is not sure to start.
    pub(super) fn foresee(&self, workload: &Value, idle: Idle) -> Idle {
        let settled = Idle { wants_prediction: false, ..idle };
        let Ok(Some(judged)) = self.judge(workload) else { return settled };
        let findings = judged.findings.iter().chain(judged.pools.iter().flat_map(|pool| &pool.decision.findings));
        let rank = |finding: &&Finding| (!finding.is_error() && !finding.holds_pending(), finding.severity());
        let Some(finding) = findings.filter(|finding| finding.counts()).min_by_key(rank) else { return settled };
        let (cause, words) = match judged.verdict {
            Verdict::Fails | Verdict::Unschedulable => (cause_of(finding), "its pods cannot start:"),
            Verdict::FailsSomewhere => (settled.cause, "its pods cannot start on some nodes:"),
            Verdict::Unknown => (settled.cause, "its pods may not start:"),
            _ if judged.pools.is_empty() && finding.severity() == Severity::Warning => {
                (settled.cause, "it is kept off")
            }
            _ => return settled,
        };
        let headline = format!("{}; {words} {}", settled.headline, finding.message);
        let next = if finding.fix.is_empty() { settled.next } else { finding.fix.clone() };
        Idle { cause, headline, next, wants_prediction: finding.rule.source == Source::Kubelet }
    }
}

fn cause_of(finding: &Finding) -> Cause {
    match finding.stage() {
        _ if finding.holds_pending() => Cause::Scheduling,
        Some(Stage::Kubelet) => Cause::Kubelet,
        Some(Stage::Runtime) => Cause::Runtime,
        _ => Cause::Controller,
    }
}
