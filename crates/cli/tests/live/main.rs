//! `snapshot`, `--live` and `explain KIND/NAME`: against a scripted API server, and against a real cluster.

#[path = "../common/mod.rs"]
mod common;

mod connect;
mod explain;
mod idle;
mod many;
mod real_cluster;
mod scripted;
mod snapshot;
mod upgrades;
