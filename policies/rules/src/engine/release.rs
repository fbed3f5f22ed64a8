//! How an object is applied, and what was not known when it was rendered.

use podfate_api::{Applier, Delivery, Place};
use serde_json::Value;

use super::baseline::Known;
use super::unresolved::Unresolved;
use crate::base::prelude::*;
use crate::model::written::likely_applier;

/// A [`Delivery`], ready for use.
#[derive(Clone, Default)]
pub(crate) struct Release {
    pub(super) applied_by: Option<Applier>,
    pub(super) unresolved: Unresolved,
    /// Tells it from workloads of the same name, for the baseline.
    pub(super) place: Place,
    /// Whether the object comes from the API server, so that no tool will touch it any more.
    pub(super) is_submitted: bool,
    /// Whether its tool makes an object anew that it cannot update.
    pub(super) recreates: bool,
    /// The findings that the object had before a change.
    pub(super) known: Vec<Known>,
}

impl From<Delivery> for Release {
    fn from(Delivery { applied_by, unresolved, place, recreates, .. }: Delivery) -> Self {
        Self {
            applied_by,
            unresolved: Unresolved(unresolved.map(|it| *it).unwrap_or_default()),
            place,
            recreates,
            ..Self::default()
        }
    }
}

impl Release {
    pub(super) fn applier_of(&self, object: &Value) -> Applier {
        self.applied_by.unwrap_or_else(|| likely_applier(object))
    }

    pub(super) fn submitted() -> Self {
        Self { is_submitted: true, ..Self::default() }
    }
}
