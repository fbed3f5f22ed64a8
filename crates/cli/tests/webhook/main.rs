//! `podfate webhook` as a process, asked over TLS on loopback.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
#[path = "../../../host/tests/host/guest.rs"]
mod guest;
#[path = "../secrets/marked.rs"]
mod marked;

mod api_server;
mod client;
mod objects;
mod server;

mod cache;
mod decisions;
mod kubewarden;
mod resilience;
mod secrets;
