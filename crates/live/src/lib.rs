//! The one client through which the command line, the webhook and the agent reach a live cluster.
//!
//! Objects stay untyped JSON, so that the policy also sees fields that are newer than this program. Which objects
//! are worth reading, and what a failure means, is the caller's business.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod access;
mod client;
mod connection;
mod credentials;
mod failure;
mod keys;
mod list;
mod metrics;
mod object;
mod plugin;
mod programs;
mod resource;
mod supply;
mod watch;

pub use access::{Access, KubeletTrust};
pub use client::Client;
pub use failure::Failure;
pub use metrics::Metrics;
pub use object::{Object, node_facts};
pub use programs::Kubelet;
pub use resource::Resource;
pub use watch::{Event, Pace, Watch};
