//! `waivers`: those of the options that have expired, or that covered none of the `waived` findings.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::waivers::{Unused, Use};

#[derive(Serialize)]
pub(super) struct Answer {
    unused: Vec<Unused>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { unused: fleet.unused_waivers(&arguments.read::<Vec<Use>>("waived")?) })
}
