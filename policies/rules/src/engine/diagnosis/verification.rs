//! Whether a pod did what podfate predicts of it, once that can be told.

use serde::Serialize;

use super::{Cause, Request, events, observed};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::model::Finding;
use crate::model::pod::Pod;

/// These ids are public.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum Agreement {
    Agreed,
    /// It was predicted to start, and the kubelet or the runtime refused it.
    Missed,
    /// It was predicted to fail, and started.
    FalseAlarm,
    /// A fact that nobody gave would have decided.
    Unknown,
}

#[derive(Serialize)]
pub(crate) struct Verification {
    result: Agreement,
    /// The cluster's reason for a refusal, or the rule behind a false alarm.
    reason: String,
    message: String,
}

impl Fleet {
    /// `None` while the pod has neither started nor been refused.
    pub(crate) fn verify(&self, request: &Request) -> Result<Option<Verification>, InputError> {
        let (pod, _) = Pod::read(request.object, &FieldPath::ROOT)?;
        let symptom = observed::symptom(&pod, request.node, &events::about(&pod, request.events));
        let is_refused = matches!(symptom.cause, Cause::Kubelet | Cause::Runtime);
        if !is_refused && !has_started(&pod) {
            return Ok(None);
        }
        let decision = self.explanation(request.object)?.decision;
        let objection = decision.findings.into_iter().find(Finding::is_error);
        let (result, reason, message) = match (decision.starts, objection) {
            (Some(true), _) if is_refused => (Agreement::Missed, symptom.reason, symptom.message),
            (Some(false), Some(error)) if !is_refused => (Agreement::FalseAlarm, error.rule.id.into(), error.message),
            (starts, _) => {
                let result = if starts.is_some() { Agreement::Agreed } else { Agreement::Unknown };
                (result, if is_refused { symptom.reason } else { String::new() }, String::new())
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
