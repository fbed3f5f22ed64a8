//! Whether a pod will start, on which nodes, and if not who stops it, as pure functions of JSON.
//!
//! Each layer uses only those below it:
//!
//! - `api`: the operations. Each reads its request, asks the engine and writes the answer.
//! - `engine`: the one pipeline from a workload to its verdict, the one definition of failing, and whole runs.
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

pub use api::{call, describe, kubewarden, typed};
pub use engine::Fleet;
