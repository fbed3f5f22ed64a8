//! Who controls whom.

use serde_json::Value;

use crate::base::json::{at, text_at};
use crate::base::prelude::*;

/// The most owners to follow, since they may form a loop.
const DEEPEST: usize = 8;

/// The object's reference to its controller.
pub(super) fn controller_of(object: &Value) -> Option<&Value> {
    let references = at(object, "metadata.ownerReferences").as_array()?;
    // A static pod's mirror belongs to its node, which makes no pods.
    references.iter().find(|it| it["controller"] == true && text_at(it, "kind") != "Node")
}

pub(super) struct Owners<'a>(BTreeMap<&'a str, &'a Value>);

impl<'a> Owners<'a> {
    pub fn among(objects: &'a [Value]) -> Self {
        Self(objects.iter().map(|object| (text_at(object, "metadata.uid"), object)).collect())
    }

    /// The object that a reference names, if it was given.
    pub fn get(&self, reference: &Value) -> Option<&'a Value> {
        self.0.get(text_at(reference, "uid")).copied()
    }

    /// The kind and name of the object, then of its controller, and so on.
    pub fn line(&self, object: &'a Value) -> Vec<(&'a str, &'a str)> {
        let references = core::iter::successors(controller_of(object), |reference| controller_of(self.get(reference)?));
        let above = references.take(DEEPEST).map(|reference| (text_at(reference, "kind"), text_at(reference, "name")));
        [(text_at(object, "kind"), text_at(object, "metadata.name"))].into_iter().chain(above).collect()
    }
}
