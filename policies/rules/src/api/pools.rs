//! `pools`: the groups of like nodes.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::{Fleet, PoolSummary};

#[derive(Serialize)]
pub(super) struct Answer {
    pools: Vec<PoolSummary>,
}

pub(super) fn call(fleet: &Fleet, _: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { pools: fleet.pools() })
}
