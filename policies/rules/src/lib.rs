//! Whether a pod will start, on which nodes, and if not who stops it, as pure functions of JSON.
//!
//! Each layer uses only those below it:
//!
//! - `api`: one file an operation. It reads a request, asks the engine and writes the answer.
//! - `engine`: the one pipeline from a workload to its verdict, and the one definition of failing.
//! - `stages`: the API server, controllers, scheduler, kubelet and runtime, and the checks of nodes and of intent.
//! - `cluster`: pools, facts and the objects that pods refer to.
//! - `model`: pods, kinds, versions, rules and findings.
//! - `base`: JSON, field paths, quantities, names and Go's formatting.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod api;
mod base;
mod cluster;
mod engine;
#[cfg(fuzzing)]
pub mod fuzzing;
mod model;
mod stages;

pub use api::{Description, Requests, RuleSummary, StatusReport, call, describe, kubewarden, preserve};
pub use base::{FieldPath, InputError};
pub use engine::{Decision, Fleet, PoolDecision, PoolSummary, Verdict, Workload};
pub use model::{Finding, Outcome, Rule, Severity, Stage};
