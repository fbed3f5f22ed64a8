//! The node agent's operations.

use podfate_api::{AuditAnswer, AuditNodeAnswer, AuditNodeRequest, AuditRequest};

use super::request::{Answerable, Context, optional, required};
use crate::base::InputError;
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::engine::audit;

impl Answerable for AuditRequest {
    fn answer(self, _: &Context) -> Result<AuditAnswer, InputError> {
        let pod = required(&self.object, "object")?;
        let spec = at(&pod, "spec");
        if !spec.is_object() {
            return Err(InputError::new(path!(spec), "expected a Pod with a spec"));
        }
        Ok(audit::of_sandbox(&pod, &json::read(spec, path!(spec))?, &self))
    }
}

impl Answerable for AuditNodeRequest {
    fn answer(self, _: &Context) -> Result<AuditNodeAnswer, InputError> {
        let (facts, node) = (required(&self.facts, "facts")?, optional(self.node.as_ref(), "node")?);
        if text_at(&facts, "kind") != "NodeFacts" {
            return Err(InputError::new(path!(kind), "expected NodeFacts").within("facts"));
        }
        let mut objects = vec![&facts];
        if !node.is_null() {
            if text_at(&node, "kind") != "Node" || at(&node, "metadata.name") != at(&facts, "metadata.name") {
                return Err(InputError::in_argument("node", "expected the Node that the facts are named after"));
            }
            objects.push(&node);
        }
        audit::of_node(&objects).map_err(|error| {
            let input = if error.index == Some(0) { "facts" } else { "node" };
            InputError { index: None, ..error.within(input) }
        })
    }
}
