//! Snapshots: what to keep of a live cluster.

pub(super) mod trim;
pub(crate) mod write;
