//! `reduce`: the part of `object` that the rules read. With `keysOnly`, that has no value of a ConfigMap or Secret.
//! With `withUsage`, a quota keeps its `status.used`.

use serde::Serialize;
use serde_json::Value;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::nodes::node_images::NodeImage;
use crate::cluster::snapshot::write::{Detail, reduce};
use crate::engine::Fleet;

#[derive(Serialize)]
pub(super) struct Answer {
    /// Null if no rule reads its kind.
    object: Value,
    /// With `imagesApart`, those of a NodeFacts, for the option `nodeImages`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Vec<NodeImage>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let mut images = Vec::new();
    let apart = arguments.read::<bool>("imagesApart")?.then_some(&mut images);
    let detail = Detail { keys_only: arguments.read("keysOnly")?, with_usage: arguments.read("withUsage")? };
    Ok(Answer { object: reduce(arguments.object()?, detail, apart)?, images })
}
