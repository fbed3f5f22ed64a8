//! `preserve`: `newStatus`, with what the kubelet would have kept of `oldStatus` put back.

use super::arguments::{Arguments, parse_argument};
use super::status::{Answer, StatusReport};
use crate::base::InputError;
use crate::engine::Fleet;
use crate::stages::kubelet::status::preserve_json;

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let names @ [old, new] = ["oldStatus", "newStatus"];
    let (status, findings) = preserve_json(arguments.required(old)?, arguments.required(new)?, names)?;
    Ok(Answer { status, findings })
}

/// Both are a PodStatus as JSON text.
pub fn preserve(old: &str, new: &str) -> Result<StatusReport, InputError> {
    let names @ [old_name, new_name] = ["old-status", "new-status"];
    let (status, findings) = preserve_json(&parse_argument(old, old_name)?, &parse_argument(new, new_name)?, names)?;
    Ok(Answer { status, findings }.into())
}
