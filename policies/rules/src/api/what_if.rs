//! `what-if`: what the change in `options.whatIf` does to `object`.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::engine::Fleet;
use crate::engine::what_if::Comparison;

#[derive(Serialize)]
pub(super) struct Answer {
    workload: Option<Comparison>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { workload: fleet.compare(arguments.object()?)? })
}
