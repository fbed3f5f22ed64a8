//! Whether a pod did what podfate predicts of it, once that can be told.

use podfate_api::{Agreement, Cause, Verification, Verified};

use super::{Request, agreement, events, observed};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::{Decision, Fleet};
use crate::model::pod::Pod;

impl Fleet {
    /// Compares a pod's fate with the prediction. `None` while the pod has neither started nor been refused.
    pub(crate) fn verify(&self, request: &Request) -> Result<Option<Verification>, InputError> {
        let (pod, _) = Pod::read(request.object, &FieldPath::ROOT)?;
        let symptom = observed::symptom(&pod, request.node, &events::about(&pod, request.events));
        let is_refused = matches!(symptom.cause, Cause::Kubelet | Cause::Runtime);
        if !is_refused && !has_started(&pod) {
            return Ok(None);
        }
        let predicted = self.explanation(request.object)?;
        let is_confirmed = agreement::of(&predicted, &symptom, &pod) == Agreement::Confirmed;
        let Decision { starts, findings, .. } = predicted.decision;
        let (result, reason, message) = match (is_refused, starts) {
            (true, None) => (Verified::Unknown, symptom.reason, String::new()),
            (true, Some(false)) if is_confirmed => (Verified::Agreed, symptom.reason, String::new()),
            (true, Some(_)) => (Verified::Missed, symptom.reason, symptom.message),
            (false, None) => (Verified::Unknown, String::new(), String::new()),
            (false, Some(true)) => (Verified::Agreed, String::new(), String::new()),
            (false, Some(false)) => {
                let objection = findings.into_iter().find(|finding| finding.is_error() || finding.holds_pending());
                let (rule, message) = objection.map(|it| (it.rule.id.into(), it.message)).unwrap_or_default();
                (Verified::FalseAlarm, rule, message)
            }
        };
        Ok(Some(Verification { result, reason, message }))
    }
}

/// Whether each container's process has run.
fn has_started(pod: &Pod) -> bool {
    let has_run = |state: &v1::ContainerState| {
        state.running.is_some() || state.terminated.as_ref().is_some_and(|run| run.container_id.is_some())
    };
    let statuses = pod.status.container_statuses.items();
    !statuses.is_empty() && statuses.iter().all(|status| status.state.iter().chain(&status.last_state).any(has_run))
}
