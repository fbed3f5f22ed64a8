//! Input that cannot be read.

use serde::Serialize;

use super::prelude::*;

/// Mirrors the WIT's `input-error`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputError {
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    pub field: FieldPath,
    pub message: String,
}

impl InputError {
    /// An error in the `object` argument, unless [`Self::within`] names another.
    pub(crate) fn new(field: FieldPath, message: impl Into<String>) -> Self {
        Self { input: "object".into(), index: None, field, message: message.into() }
    }

    /// An error in the argument `input` as a whole.
    pub(crate) fn in_argument(input: &str, message: impl Into<String>) -> Self {
        Self::new(FieldPath::ROOT, message).within(input)
    }

    pub(crate) fn within(self, input: &str) -> Self {
        Self { input: input.into(), ..self }
    }

    pub(crate) fn in_item(self, input: &str, index: usize) -> Self {
        Self { index: u32::try_from(index).ok(), ..self.within(input) }
    }
}
