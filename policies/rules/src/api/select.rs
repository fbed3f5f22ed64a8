//! `select`: which of a live cluster's workloads and pods, the `objects`, are worth judging. Their metadata is enough.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    selected: Vec<usize>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { selected: fleet.select(arguments.objects("objects")?)? })
}
