//! Snapshots: what to keep of a live cluster.

pub(super) mod fields;
mod trim;
mod workload;
pub(crate) mod write;
