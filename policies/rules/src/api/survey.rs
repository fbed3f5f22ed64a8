//! `survey`: what a host fetches, beside the nodes, for a snapshot of this `scope`.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::snapshot::survey::{Fetch, Scope};
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    fetches: Vec<Fetch>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { fetches: arguments.read::<Scope>("scope")?.fetches() })
}
