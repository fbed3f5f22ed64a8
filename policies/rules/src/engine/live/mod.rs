//! Many objects of a live cluster at once: which to judge, and which share a cause.

mod owners;
mod select;
mod triage;
