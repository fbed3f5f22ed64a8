//! An object beside the version of it that runs now.

use podfate_api::Novelty;
use serde_json::Value;

use super::fields::{self, Difference};
use super::pod::StoredPod;
use crate::base::json::text_at;
use crate::base::prelude::*;

/// An object that replaces another of its name.
#[derive(Debug)]
pub(crate) struct Update {
    pub old: Value,
    pub new: Value,
    /// Where they differ, with defaults and spellings set aside.
    pub differences: Vec<Difference>,
    /// Whether a refusal cannot stop it, as when the tool would then make the object anew.
    pub is_forced: bool,
}

impl Update {
    pub fn new(old: Value, new: &Value, is_forced: bool) -> Self {
        Self { differences: fields::differences(&old, new), old, new: new.clone(), is_forced }
    }

    /// An update that the API server has accepted. It shows both versions whole, so every difference is one.
    pub fn as_admitted(old: &Value, new: &Value) -> Self {
        let mut whole = old.clone();
        path!(metadata.uid).clear_in(&mut whole);
        path!(metadata.annotations).clear_in(&mut whole);
        Self { differences: fields::differences(&whole, new), old: old.clone(), new: new.clone(), is_forced: true }
    }

    pub fn novelty(&self) -> Novelty {
        if self.differences.is_empty() { Novelty::Unchanged } else { Novelty::Updated }
    }

    /// The differences at or below a field.
    pub fn below<'a>(&'a self, field: &FieldPath) -> impl Iterator<Item = &'a Difference> + use<'a> {
        let field = field.clone();
        self.differences.iter().filter(move |it| it.field.steps().starts_with(field.steps()))
    }

    /// Whether the old object was read from a cluster, and so is certain to exist.
    pub fn is_of_a_stored_object(&self) -> bool {
        !text_at(&self.old, "metadata.uid").is_empty() || fields::is_digested(&self.old)
    }
}

/// The pods that run now for a workload.
#[derive(Debug)]
pub(crate) struct OldPods {
    pub pod: StoredPod,
    pub replicas: u32,
    /// Whether the template changes, so that new pods take their places.
    pub are_replaced: bool,
}
