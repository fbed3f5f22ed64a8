//! What podfate's two servers share: logs, health and metrics over HTTP, and the signal to stop.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod listen;
mod logging;
mod monitor;
mod shutdown;

pub use listen::{accept, listen, parse_address};
pub use logging::LogArgs;
pub use monitor::{Monitor, registry, text_response};
pub use shutdown::shutdown_signal;
