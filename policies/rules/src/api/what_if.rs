//! `what-if`: what the change in `options.whatIf` does to `object`, which it may turn into `after`.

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
    let after = Some(arguments.optional("after")).filter(|after| !after.is_null());
    let present = arguments.object();
    let after = after.map_or(present.clone(), Ok)?;
    Ok(Answer { workload: fleet.compare(present.ok(), after, &arguments.read("release")?)? })
}
