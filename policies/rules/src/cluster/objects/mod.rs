//! The API objects that pods depend on, and what to make of those that nobody gave.

pub(super) mod assumptions;
mod claim_volumes;
pub(super) mod context_kinds;
pub(super) mod data;
pub(crate) mod devices;
pub(crate) mod free_volumes;
pub(crate) mod images;
pub(crate) mod inventory;
pub(crate) mod namespace_policy;
mod namespaced;
pub(crate) mod peers;
pub(super) mod presence;
pub(super) mod promises;
mod refused;
pub(crate) mod storage;
pub(super) mod store;
pub(super) mod unfinished;
