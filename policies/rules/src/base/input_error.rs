//! Input that cannot be read.

use super::prelude::*;

/// What is wrong with an argument, and where in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputError {
    pub input: String,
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

impl From<InputError> for podfate_api::InputError {
    fn from(InputError { input, index, field, message }: InputError) -> Self {
        Self { input, index, field: field.to_string(), message }
    }
}
