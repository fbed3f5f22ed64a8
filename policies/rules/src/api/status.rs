//! `status`: the status that the kubelet settles on for the Pod in `object`, given the state of the `runtime`.

use serde::Serialize;
use serde_json::Value;

use super::arguments::{Arguments, about_pod, parse_argument};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::engine::Fleet;
use crate::model::Finding;

#[derive(Serialize)]
pub(super) struct Answer {
    /// A PodStatus.
    pub status: Value,
    pub findings: Vec<Finding>,
}

/// A PodStatus as JSON text, and why it is what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusReport {
    pub status: String,
    pub findings: Vec<Finding>,
}

impl From<Answer> for StatusReport {
    fn from(answer: Answer) -> Self {
        Self { status: answer.status.to_string(), findings: answer.findings }
    }
}

fn answer(fleet: &Fleet, pod: &Value, runtime: &Value) -> Result<Answer, InputError> {
    let (status, findings) = fleet.settled_status(pod, runtime)?;
    Ok(Answer { status: json::to_value(&status), findings })
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    answer(fleet, arguments.object()?, arguments.required("runtime")?)
}

impl Fleet {
    pub fn settle(&self, pod: &str, runtime: &str) -> Result<StatusReport, InputError> {
        let (pod, runtime) = (parse_argument(pod, "pod")?, parse_argument(runtime, "runtime")?);
        Ok(answer(self, &pod, &runtime).map_err(about_pod)?.into())
    }
}
