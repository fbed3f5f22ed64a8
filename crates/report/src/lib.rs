//! Presents what the policy said: each function takes results and a writer, and decides nothing.
//!
//! Text for a terminal always holds ANSI styles, which the writer strips where they are not wanted.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod causes;
pub mod diagnostic;
mod digest;
mod ending;
mod entry;
pub mod escape;
pub mod explain;
mod failures;
pub mod github;
mod grid;
pub mod html;
mod inert_json;
pub mod json;
pub mod junit;
pub mod markdown;
mod place;
mod pools;
mod releases;
mod report;
pub mod rules;
pub mod sarif;
pub mod status;
mod style;
mod summary;
pub mod text;
mod topics;
mod words;

pub use self::entry::Entry;
pub use self::failures::write_failures;
pub use self::inert_json::write_json;
pub use self::pools::Fleet;
pub use self::releases::{Release, Releases, Unjudged};
pub use self::report::Report;
pub use self::words::some_of;
