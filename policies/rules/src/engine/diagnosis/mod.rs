//! Why a live pod is stuck: what podfate predicts, beside what the cluster reports.

mod agreement;
pub(super) mod cause;
mod events;
mod headline;
mod observed;
mod prediction;
mod secrets;
#[cfg(test)]
mod tests;
mod verification;

use podfate_api::{Cause, Diagnosis, Observed};
use serde_json::Value;

use super::Fleet;
use super::explanation::Explanation;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::pod::Pod;

pub(crate) struct Request<'a> {
    /// The stored pod.
    pub object: &'a Value,
    pub events: &'a [Value],
    /// The pod's Node: `false` if that is gone, and null if it could not be read.
    pub node: &'a Value,
}

/// A prediction beside what the cluster reports.
pub(crate) struct Report {
    pub predicted: Explanation,
    pub observed: Observed,
    pub diagnosis: Diagnosis,
}

impl Fleet {
    pub(crate) fn diagnose(&self, request: &Request) -> Result<Report, InputError> {
        let (pod, _) = Pod::read(request.object, &FieldPath::ROOT)?;
        let events = events::about(&pod, request.events);
        let symptom = observed::symptom(&pod, request.node, &events);
        let predicted = self.predict(request.object, &pod)?;
        let diagnosis = prediction::diagnosis(&predicted, &symptom, &pod);
        let observed = Observed {
            phase: pod.status.phase.unwrap_or_default(),
            reason: symptom.reason,
            message: symptom.message,
            container: symptom.container,
            events: events.into_iter().filter(|event| event.is_warning).map(Into::into).collect(),
        };
        Ok(Report { predicted, observed, diagnosis })
    }

    /// Predicts the pod's fate. For one that reaches no node, that is why it waits, and not what a kubelet would say.
    fn predict(&self, object: &Value, pod: &Pod) -> Result<Explanation, InputError> {
        if pod.spec.node_name.given().is_none()
            && let Some(workload) = self.judge(object)?
            && workload.pools.is_empty()
        {
            return Ok(Explanation::without_node(workload));
        }
        self.explanation(object)
    }
}

/// Reads a pod's cause, what pods with the same trouble share, and a headline, from its status and events alone.
pub(crate) fn observe(object: &Value, events: &[Value]) -> Result<(Cause, String, String), InputError> {
    let (pod, _) = Pod::read(object, &FieldPath::ROOT)?;
    let symptom = observed::symptom(&pod, &Value::Null, &events::about(&pod, events));
    // Messages name the pod, its address and its sandbox, and each of those has digits.
    let message = symptom.message.replace(pod.name(), "");
    let words = message.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    let likeness = [symptom.container.text()].into_iter().chain(words).collect();
    Ok((symptom.cause, likeness, headline::of_symptom(&symptom, &pod)))
}
