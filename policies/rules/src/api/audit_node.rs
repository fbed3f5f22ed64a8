//! `audit-node`: what is wrong with one node, given its `facts` and perhaps its `node`.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::engine::{Fleet, audit};
use crate::model::Finding;

#[derive(Serialize)]
pub(super) struct Answer {
    findings: Vec<Finding>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let (facts, node) = (arguments.required("facts")?, arguments.optional("node"));
    if text_at(facts, "kind") != "NodeFacts" {
        return Err(InputError::new(path!(kind), "expected NodeFacts").within("facts"));
    }
    let mut objects = vec![facts];
    if !node.is_null() {
        if text_at(node, "kind") != "Node" || at(node, "metadata.name") != at(facts, "metadata.name") {
            return Err(InputError::in_argument("node", "expected the Node that the facts are named after"));
        }
        objects.push(node);
    }
    let findings = audit::of_node(&objects).map_err(|error| {
        let input = if error.index == Some(0) { "facts" } else { "node" };
        InputError { index: None, ..error.within(input) }
    })?;
    Ok(Answer { findings })
}
