//! Why a live pod is stuck: what podfate predicts, beside what the cluster reports.

mod cause;
mod events;
mod observed;
mod references;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde_json::{Value, json};

use self::cause::Cause;
use self::observed::Symptom;
pub(crate) use self::references::references;
use crate::Fleet;
use crate::json::{argument, text_at, to_value};
use crate::pod::Pod;
use crate::prelude::*;
use crate::report::{InputError, Outcome, Verdict};

/// How the prediction stands to the observation. These ids are public.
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

/// The `diagnose` operation: the answer of `explain`, with `observed` and `diagnosis` added.
///
/// The request has the stored pod as `object`, its `events`, and its Node as `node` (`false` if that is gone).
pub(crate) fn diagnose(fleet: &Fleet, request: &Value) -> Result<Value, InputError> {
    let (pod, _) = Pod::read(argument(request, "object")?, "")?;
    let events = events::about(&pod, request["events"].as_array().map_or(&[], Vec::as_slice));
    let symptom = observed::symptom(&pod, &request["node"], &events);
    let mut answer = predict(fleet, request, &pod)?;
    let prediction = Prediction::new(&answer);
    let agreement = prediction.agreement(&symptom);
    let diagnosis = json!({
        "stuck": symptom.cause.is_trouble(),
        "cause": if agreement == Agreement::Confirmed { prediction.refine(symptom.cause) } else { symptom.cause },
        "agreement": agreement,
        "summary": prediction.summary(&symptom, agreement),
        "next": prediction.next_step(&symptom, agreement),
    });
    answer["diagnosis"] = diagnosis;
    answer["observed"] = json!({
        "phase": pod.status.phase.text(),
        "reason": symptom.reason,
        "message": symptom.message,
        "container": symptom.container,
        "events": events.iter().filter(|event| event.is_warning).collect::<Vec<_>>(),
    });
    Ok(answer)
}

/// `explain` would tell what a kubelet makes of a pod that reaches none, which is not why such a pod waits.
fn predict(fleet: &Fleet, request: &Value, pod: &Pod) -> Result<Value, InputError> {
    let unbound = if pod.spec.node_name.given().is_none() { fleet.workload(&request["object"])? } else { None };
    let Some(workload) = unbound.filter(|workload| workload.verdict == Verdict::Unschedulable) else {
        return crate::operations::explain(fleet, request);
    };
    Ok(json!({
        "verdict": workload.verdict,
        "outcome": Outcome::Unknown,
        "reason": "",
        "message": "",
        "findings": workload.findings,
        "events": [],
    }))
}

/// The answer of `explain`.
struct Prediction<'a> {
    answer: &'a Value,
    /// Waived ones too: a waiver does not start a pod.
    errors: Vec<&'a Value>,
}

impl<'a> Prediction<'a> {
    fn new(answer: &'a Value) -> Self {
        let findings = answer["findings"].as_array().into_iter().flatten();
        Self { answer, errors: findings.filter(|finding| finding["severity"] == "error").collect() }
    }

    fn fails(&self) -> bool {
        !matches!(text_at(self.answer, "outcome"), "runs" | "unknown") || !self.errors.is_empty()
    }

    fn runtime_fails(&self) -> bool {
        self.errors.iter().any(|error| error["source"] == "runtime")
    }

    fn agreement(&self, symptom: &Symptom) -> Agreement {
        let same_reason = self.answer["reason"] == symptom.reason.as_str()
            && symptom.outcome.is_none_or(|outcome| self.answer["outcome"] == to_value(&outcome));
        match symptom.cause {
            Cause::None if self.fails() => Agreement::Contradicted,
            Cause::None => Agreement::Confirmed,
            Cause::Starting => Agreement::TooEarly,
            Cause::Scheduling if self.answer["verdict"] == "unschedulable" => Agreement::Confirmed,
            Cause::Kubelet if same_reason => Agreement::Confirmed,
            Cause::Kubelet => Agreement::Unpredicted,
            Cause::Runtime | Cause::Storage if same_reason && self.has_words_of(symptom) => Agreement::Confirmed,
            Cause::Runtime if self.runtime_fails() => Agreement::Confirmed,
            _ => Agreement::Elsewhere,
        }
    }

    fn has_words_of(&self, symptom: &Symptom) -> bool {
        let predicted = text_at(self.answer, "message");
        !predicted.is_empty() && symptom.message.contains(predicted)
    }

    /// What looked like a driver's or the runtime's failure is the kubelet's if its rules foretold it.
    fn refine(&self, cause: Cause) -> Cause {
        match cause {
            Cause::Runtime if self.runtime_fails() => cause,
            Cause::Runtime | Cause::Storage => Cause::Kubelet,
            _ => cause,
        }
    }

    fn summary(&self, symptom: &Symptom, agreement: Agreement) -> String {
        let next_failure = if self.fails() { " Past that, podfate predicts the failure above." } else { "" };
        match (agreement, symptom.cause) {
            (Agreement::Confirmed, Cause::None) => "The pod is not stuck.".into(),
            (Agreement::Confirmed, cause) => {
                format!("The cause lies with {}, as predicted.", self.refine(cause).owner())
            }
            (Agreement::Elsewhere, cause) => {
                format!("The cause lies elsewhere: with {}, not the kubelet's rules.{next_failure}", cause.owner())
            }
            (Agreement::Unpredicted, _) => "The cause lies with the kubelet, but podfate did not predict it. It reads \
                no Secrets and no files on the node, and the node may have changed since."
                .into(),
            (Agreement::Contradicted, _) => "The pod is not stuck, but would fail if it were started now. Its node \
                or an object that it refers to may have changed since it started."
                .into(),
            (Agreement::TooEarly, _) => format!("The pod is still starting.{next_failure}"),
        }
    }

    fn next_step(&self, symptom: &Symptom, agreement: Agreement) -> &'a str {
        let fix = self.errors.first().map(|error| text_at(error, "fix")).filter(|fix| !fix.is_empty());
        let is_predicted = matches!(agreement, Agreement::Confirmed | Agreement::Contradicted);
        fix.filter(|_| is_predicted).unwrap_or(symptom.cause.next_step())
    }
}
