//! `triage`: the pods among `objects`, grouped by workload and by what holds them up, for a host to `diagnose` one of each.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::live::{Group, Target};

#[derive(Serialize)]
pub(super) struct Answer {
    groups: Vec<Group>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let target: Option<Target> = arguments.read("target")?;
    Ok(Answer { groups: fleet.triage(arguments.objects("objects")?, arguments.objects("events")?, target.as_ref())? })
}
