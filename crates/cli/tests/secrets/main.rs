//! No command, format or cache shows a value of a Secret, a kubeconfig or a volume's options.
//!
//! The webhook's and the agent's tests search their logs for the same mark.

#[path = "../live/scripted.rs"]
#[allow(dead_code, reason = "the live tests use the rest")]
mod api_server;
#[path = "../common/mod.rs"]
mod common;
#[path = "../images/scripted.rs"]
#[allow(dead_code, reason = "the tests of images use the rest")]
mod registry;

mod examples;
mod marked;
mod property;
