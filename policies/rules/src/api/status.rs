//! The operations on a pod's status.

use podfate_api::{PreserveRequest, StatusReport, StatusRequest};
use serde_json::Value;

use super::request::{Answerable, Context, required};
use crate::base::{InputError, json};
use crate::engine::Fleet;
use crate::model::written_findings;
use crate::stages::kubelet::status::preserve_json;

pub(super) fn settle(fleet: &Fleet, pod: &Value, runtime: &Value) -> Result<StatusReport, InputError> {
    let (status, findings) = fleet.settled_status(pod, runtime)?;
    Ok(StatusReport { status: json::to_value(&status), findings: written_findings(&findings) })
}

/// `names` are those of the two arguments, for an error.
pub(super) fn preserve(old: &Value, new: &Value, names: [&'static str; 2]) -> Result<StatusReport, InputError> {
    let (status, findings) = preserve_json(old, new, names)?;
    Ok(StatusReport { status, findings: written_findings(&findings) })
}

impl Answerable for StatusRequest {
    fn answer(self, context: &Context) -> Result<StatusReport, InputError> {
        settle(context.fleet()?, &required(&self.object, "object")?, &required(&self.runtime, "runtime")?)
    }
}

impl Answerable for PreserveRequest {
    fn answer(self, _: &Context) -> Result<StatusReport, InputError> {
        let names @ [old, new] = ["oldStatus", "newStatus"];
        preserve(&required(&self.old_status, old)?, &required(&self.new_status, new)?, names)
    }
}
