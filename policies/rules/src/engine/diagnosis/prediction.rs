//! Sums up why a pod is stuck, whether that was predicted, and what to do next.

use podfate_api::{Agreement, Cause, Diagnosis};

use super::cause::{self, is_trouble, party};
use super::observed::{OUT_OF_MEMORY, Symptom};
use super::{agreement, headline};
use crate::base::prelude::*;
use crate::engine::Decision;
use crate::engine::explanation::Explanation;
use crate::model::Finding;
use crate::model::pod::Pod;

pub(super) fn diagnosis(predicted: &Explanation, symptom: &Symptom, pod: &Pod) -> Diagnosis {
    let (agreement, decision) = (agreement::of(predicted, symptom, pod), &predicted.decision);
    let explaining = agreement::explaining(symptom, decision, pod);
    // What looked like a driver's or the runtime's failure is the kubelet's if its rules foretold it.
    let cause = match symptom.cause {
        Cause::Runtime if explaining.is_some() => Cause::Runtime,
        Cause::Runtime | Cause::Storage if agreement == Agreement::Confirmed => Cause::Kubelet,
        cause => cause,
    };
    Diagnosis {
        stuck: is_trouble(symptom.cause),
        cause,
        agreement,
        headline: headline::of(symptom, decision, pod),
        summary: summary(agreement, cause, decision),
        next: next_step(agreement, symptom, decision, explaining).into(),
    }
}

/// Whether the pod is predicted not to start. A waiver does not start a pod.
fn is_stopped(decision: &Decision) -> bool {
    decision.starts == Some(false)
}

fn summary(agreement: Agreement, cause: Cause, decision: &Decision) -> String {
    let next_failure = if is_stopped(decision) { " Past that, podfate predicts the failure above." } else { "" };
    match agreement {
        Agreement::Confirmed if cause == Cause::None => "The pod is not stuck.".into(),
        Agreement::Confirmed => format!("The cause lies with {}, as predicted.", party(cause)),
        Agreement::Elsewhere => {
            format!("The cause lies elsewhere: with {}, not the kubelet's rules.{next_failure}", party(cause))
        }
        Agreement::Unpredicted if cause == Cause::Runtime => format!(
            "The cause lies with the container runtime, but podfate did not predict it. It knows an image only from \
            the facts that it was given, and reads no files on the node.{next_failure}"
        ),
        Agreement::Unpredicted if cause == Cause::Scheduling => format!(
            "The cause lies with scheduling, but podfate did not predict it. The nodes or the claims may have changed \
            since the scheduler last looked.{next_failure}"
        ),
        Agreement::Unpredicted => "The cause lies with the kubelet, but podfate did not predict it. It reads no \
            Secrets and no files on the node, and the node may have changed since."
            .into(),
        Agreement::Contradicted => "The pod is not stuck, but would fail if it were started now. Its node or an \
            object that it refers to may have changed since it started."
            .into(),
        Agreement::TooEarly => format!("The pod is still starting.{next_failure}"),
    }
}

fn next_step<'a>(
    agreement: Agreement,
    symptom: &Symptom,
    decision: &'a Decision,
    explaining: Option<&'a Finding>,
) -> &'a str {
    if let Some(finding) = explaining.filter(|finding| !finding.fix.is_empty()) {
        return &finding.fix;
    }
    if symptom.message == OUT_OF_MEMORY {
        return "Raise the container's memory limit, or find out why it needs more.";
    }
    let is_predicted = matches!(agreement, Agreement::Confirmed | Agreement::Contradicted) && is_stopped(decision);
    match decision.findings.iter().find(|finding| finding.is_error()) {
        Some(error) if is_predicted && !error.fix.is_empty() => &error.fix,
        _ => cause::next_step(symptom.cause),
    }
}
