//! Whether a workload or a pool is ready for a change.

use serde::{Deserialize, Serialize};

/// Worst first. A failure that is there already hides nothing that the change brings to another pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Readiness {
    Blocked,
    Unknown,
    AlreadyFailing,
    Ready,
}
