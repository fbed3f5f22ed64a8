//! Snapshots: what to keep of a live cluster.

pub(super) mod fields;
pub(crate) mod policies;
mod trim;
mod workload;
pub(crate) mod write;

pub(crate) use self::policies::is_param;
