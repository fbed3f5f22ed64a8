//! `snapshot`: the cluster as a cluster file, with one object a pool.

use serde::Serialize;
use serde_json::Value;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::snapshot::snapshot;
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    objects: Vec<Value>,
}

pub(super) fn call(fleet: &Fleet, _: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { objects: snapshot(&fleet.cluster) })
}
