//! `references`: the objects that `object` refers to, for a host to fetch.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::diagnosis::references::{self, Reference};

#[derive(Serialize)]
pub(super) struct Answer {
    references: BTreeSet<Reference>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { references: references::of(arguments.object()?)? })
}
