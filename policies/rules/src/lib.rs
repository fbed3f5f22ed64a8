//! What the kubelet will do with a pod, as pure functions of JSON.
//!
//! A pod goes through `apiserver`, `admission` and `sandbox`, with `advice` on top; `fleet` does that for
//! every pool that a workload can reach. `operations` lists the jobs and `catalogue` the rules.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod admission;
mod advice;
mod apiserver;
mod audit;
mod catalogue;
mod cluster;
mod diagnosis;
mod fleet;
#[cfg(fuzzing)]
pub mod fuzzing;
mod image;
mod json;
pub mod kubewarden;
mod operations;
mod options;
mod pod;
mod prelude;
mod quantity;
mod report;
mod review;
mod sandbox;
mod status;
mod trial;
mod versions;

pub use catalogue::describe;
pub use fleet::Fleet;
pub use operations::call;
pub use report::{
    Decision, Description, Finding, InputError, Outcome, PoolDecision, PoolSummary, Requests, Rule, Severity,
    StatusReport, Verdict, Workload,
};
pub use status::preserve;
