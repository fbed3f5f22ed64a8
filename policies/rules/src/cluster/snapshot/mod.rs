//! Snapshots: what to list of a live cluster, and what to keep of it.

pub(crate) mod survey;
pub(super) mod trim;
pub(crate) mod write;
