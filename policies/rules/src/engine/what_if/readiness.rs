//! Whether a workload or a pool is ready for a change.

use serde::{Deserialize, Serialize};

/// Whether a change would block a workload, worst first. An old failure hides nothing that it brings to another pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Readiness {
    Blocked,
    Unknown,
    AlreadyFailing,
    Ready,
}
