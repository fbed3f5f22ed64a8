//! Why an inline command fails.

use crate::base::prelude::*;

/// Why a command fails.
pub(super) struct Fault {
    /// What the container's log says.
    pub message: String,
    /// The cause in plain words, as the start of a sentence.
    pub cause: String,
    pub fix: &'static str,
    /// Whether every build of the tool then exits with an error. Some only complain.
    pub is_fatal: bool,
}

impl Fault {
    pub fn new(message: String, cause: String, fix: &'static str) -> Self {
        Self { message, cause, fix, is_fatal: true }
    }
}
