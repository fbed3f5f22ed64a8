//! `snapshot`: the cluster as a cluster file, with one object a pool.
//!
//! The `objects` that a host fetched for a `survey` of this `scope` follow, and an Inventory of what it `listed`
//! and what stayed `unread`.

use serde::Serialize;
use serde_json::Value;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::snapshot::survey::Scope;
use crate::cluster::snapshot::write::snapshot;
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    objects: Vec<Value>,
}

pub(super) fn call(fleet: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let (listed, unread) = (arguments.read("listed")?, arguments.read("unread")?);
    let fetched = arguments.read::<Scope>("scope")?.conclude(arguments.objects("objects")?, listed, unread);
    Ok(Answer { objects: snapshot(&fleet.cluster, fetched) })
}
