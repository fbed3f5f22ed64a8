//! `context`: the kinds of manifests to load a fleet with, given the `kinds` that the input and the cluster have.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    kinds: BTreeSet<String>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { kinds: fleet.wanted_kinds(&arguments.read::<Vec<String>>("kinds")?) })
}
