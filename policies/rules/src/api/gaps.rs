//! `gaps`: what the rules could not look at, for workloads in these `namespaces` and beside the `skipped` objects.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::context::{Gap, Skipped};

#[derive(Serialize)]
pub(super) struct Answer {
    gaps: Vec<Gap>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer {
        gaps: fleet.gaps(&arguments.read::<Vec<String>>("namespaces")?, &arguments.read::<Vec<Skipped>>("skipped")?),
    })
}
