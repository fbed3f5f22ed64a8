//! The API objects that pods depend on, and what to make of those that nobody gave.

pub(super) mod assumptions;
pub(super) mod context_kinds;
pub(super) mod data;
pub(crate) mod images;
pub(crate) mod inventory;
pub(crate) mod namespace_policy;
mod namespaced;
pub(crate) mod peers;
pub(super) mod presence;
pub(super) mod promises;
pub(crate) mod storage;
pub(super) mod store;
pub(super) mod unfinished;
