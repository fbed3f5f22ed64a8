//! The `release` argument: how an object is applied, and what was not known when it was rendered.

use serde::Deserialize;
use serde_json::Value;

use super::baseline::Place;
use super::unresolved::Unresolved;
use crate::model::written::Applier;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct Release {
    applied_by: Option<Applier>,
    pub(super) unresolved: Unresolved,
    /// Tells it from workloads of the same name, for the baseline.
    pub(super) place: Place,
    /// Whether the object comes from the API server, so that no tool will touch it any more.
    #[serde(skip)]
    pub(super) is_submitted: bool,
}

impl Release {
    pub(super) fn applier_of(&self, object: &Value) -> Applier {
        self.applied_by.unwrap_or_else(|| Applier::guess(object))
    }

    pub(super) fn submitted() -> Self {
        Self { is_submitted: true, ..Self::default() }
    }
}
