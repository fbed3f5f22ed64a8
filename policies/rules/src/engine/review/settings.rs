//! How a webhook wants a request reviewed.

use serde::Deserialize;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    #[default]
    Warn,
    Deny,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Phase {
    #[default]
    Validating,
    Mutating,
}

#[derive(Default)]
pub(crate) struct Settings {
    pub mode: Mode,
    pub phase: Phase,
    /// The host doubts that the fleet still matches the cluster.
    pub stale: bool,
    /// Whether the host knows of changes that the fleet does not have yet.
    pub catching_up: bool,
    pub preserve_status: bool,
}
