//! `reduce`: the part of `object` that the rules read. With `keysOnly`, that has no value of a ConfigMap or Secret.

use serde::Serialize;
use serde_json::Value;

use super::Arguments;
use crate::base::InputError;
use crate::cluster::snapshot::reduce;
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    /// Null if no rule reads its kind.
    object: Value,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { object: reduce(arguments.object()?, arguments.read("keysOnly")?)? })
}
