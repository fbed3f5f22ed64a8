//! The JSON operations of the podfate policy: one request type and one answer type for each.
//!
//! The component and its hosts share these types, and the JSON Schema, the Go types and the reference table are
//! generated from them. No rule lives here.
//!
//! A request refuses a key that it does not know, so that a misspelt option cannot change an answer in silence. An
//! answer passes over one, because a later release may add keys. For the same reason, end a struct's literal with
//! `..Default::default()` and its pattern with `..`.

#![cfg_attr(not(test), no_std)]

extern crate alloc;

mod about;
mod audit;
mod baseline;
mod changes;
mod check;
mod explain;
mod finding;
mod gather;
mod group;
mod json;
mod operation;
mod options;
mod prelude;
mod report;
mod review;
mod run;
mod scope;
mod status;
#[cfg(test)]
mod tests;
mod words;

pub use self::about::*;
pub use self::audit::*;
pub use self::baseline::*;
pub use self::changes::*;
pub use self::check::*;
pub use self::explain::*;
pub use self::finding::*;
pub use self::gather::*;
pub use self::group::*;
pub use self::json::Json;
pub use self::operation::*;
pub use self::options::*;
pub use self::report::*;
pub use self::review::*;
pub use self::run::*;
pub use self::scope::*;
pub use self::status::*;
pub use self::words::*;
