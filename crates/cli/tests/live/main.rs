//! `snapshot` and `explain pod/NAME`: against a scripted API server, and against a real cluster.

#[path = "../common/mod.rs"]
mod common;

mod explain;
mod real_cluster;
mod scripted;
mod snapshot;
