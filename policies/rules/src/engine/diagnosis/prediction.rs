//! How the prediction stands to what the cluster reports, and what to do next.

use serde::Serialize;

use super::cause::Cause;
use super::headline;
use super::observed::{OUT_OF_MEMORY, Symptom};
use crate::base::prelude::*;
use crate::engine::Decision;
use crate::engine::explanation::Explanation;
use crate::model::Stage;
use crate::model::pod::Pod;
use crate::stages::runtime;

/// These ids are public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Agreement {
    /// The pod fails as predicted, or runs with no failure predicted.
    Confirmed,
    /// Something that podfate does not predict holds the pod up.
    Elsewhere,
    /// The kubelet objects where podfate predicts no objection, or another one.
    Unpredicted,
    /// The pod got past a failure that podfate predicts.
    Contradicted,
    /// The pod is still starting.
    TooEarly,
}

#[derive(Serialize)]
pub(super) struct Diagnosis {
    stuck: bool,
    cause: Cause,
    agreement: Agreement,
    /// The cause in one line.
    headline: String,
    summary: String,
    next: String,
}

impl Diagnosis {
    pub fn new(predicted: &Explanation, symptom: &Symptom, pod: &Pod) -> Self {
        let (agreement, decision) = (agreement(predicted, symptom), &predicted.decision);
        let cause = if agreement == Agreement::Confirmed { refine(symptom.cause, decision) } else { symptom.cause };
        Self {
            stuck: symptom.cause.is_trouble(),
            cause,
            agreement,
            headline: headline::of(symptom, decision, pod),
            summary: summary(agreement, cause, decision),
            next: next_step(agreement, symptom, decision).into(),
        }
    }
}

/// Waivers aside: a waiver does not start a pod.
fn is_stopped(decision: &Decision) -> bool {
    decision.starts == Some(false)
}

fn runtime_refuses(decision: &Decision) -> bool {
    decision.findings.iter().any(runtime::refuses)
}

fn agreement(predicted: &Explanation, symptom: &Symptom) -> Agreement {
    let decision = &predicted.decision;
    let same_reason =
        decision.reason == symptom.reason && symptom.outcome.is_none_or(|outcome| decision.outcome == outcome);
    let same_words = !decision.message.is_empty() && symptom.message.contains(&decision.message);
    match symptom.cause {
        Cause::Application | Cause::Node | Cause::Storage if headline::explaining(symptom, decision).is_some() => {
            Agreement::Confirmed
        }
        Cause::None if is_stopped(decision) => Agreement::Contradicted,
        Cause::None => Agreement::Confirmed,
        Cause::Starting => Agreement::TooEarly,
        Cause::Scheduling if decision.stage == Some(Stage::Scheduler) => Agreement::Confirmed,
        Cause::Kubelet if same_reason => Agreement::Confirmed,
        Cause::Kubelet => Agreement::Unpredicted,
        Cause::Runtime | Cause::Storage if same_reason && same_words => Agreement::Confirmed,
        Cause::Runtime if runtime_refuses(decision) => Agreement::Confirmed,
        _ => Agreement::Elsewhere,
    }
}

/// What looked like a driver's or the runtime's failure is the kubelet's if its rules foretold it.
fn refine(cause: Cause, decision: &Decision) -> Cause {
    match cause {
        Cause::Runtime if runtime_refuses(decision) => cause,
        Cause::Runtime | Cause::Storage => Cause::Kubelet,
        _ => cause,
    }
}

fn summary(agreement: Agreement, cause: Cause, decision: &Decision) -> String {
    let next_failure = if is_stopped(decision) { " Past that, podfate predicts the failure above." } else { "" };
    match agreement {
        Agreement::Confirmed if cause == Cause::None => "The pod is not stuck.".into(),
        Agreement::Confirmed => format!("The cause lies with {}, as predicted.", cause.party()),
        Agreement::Elsewhere => {
            format!("The cause lies elsewhere: with {}, not the kubelet's rules.{next_failure}", cause.party())
        }
        Agreement::Unpredicted => "The cause lies with the kubelet, but podfate did not predict it. It reads no \
            Secrets and no files on the node, and the node may have changed since."
            .into(),
        Agreement::Contradicted => "The pod is not stuck, but would fail if it were started now. Its node or an \
            object that it refers to may have changed since it started."
            .into(),
        Agreement::TooEarly => format!("The pod is still starting.{next_failure}"),
    }
}

fn next_step<'a>(agreement: Agreement, symptom: &Symptom, decision: &'a Decision) -> &'a str {
    if let Some(finding) = headline::explaining(symptom, decision).filter(|finding| !finding.fix.is_empty()) {
        return &finding.fix;
    }
    if symptom.message == OUT_OF_MEMORY {
        return "Raise the container's memory limit, or find out why it needs more.";
    }
    let is_predicted = matches!(agreement, Agreement::Confirmed | Agreement::Contradicted) && is_stopped(decision);
    match decision.findings.iter().find(|finding| finding.is_error()) {
        Some(error) if is_predicted && !error.fix.is_empty() => &error.fix,
        _ => symptom.cause.next_step(),
    }
}
