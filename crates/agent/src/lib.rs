//! The podfate node agent: it shows the policy what the container runtime built for each pod, and
//! publishes the node's facts. The crate is empty on any system but Linux.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.
#![cfg(target_os = "linux")]

mod args;
mod audit;
mod cri;
mod events;
mod facts;
mod host_files;
mod judge;
mod metrics;
mod nri;
mod pods;
mod sandbox;
mod scan;
mod server;
mod verify;

pub use args::{Args, NodeArgs};
pub use facts::{Gap, NodeReport, probe_once};
pub use nri::decode_stream as decode_nri_stream;
pub use server::run;
