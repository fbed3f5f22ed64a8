//! Many objects of a live cluster at once: which to judge, and which share a cause.

pub(super) mod disagreement;
mod idle;
mod owners;
mod select;
mod status;
mod triage;
