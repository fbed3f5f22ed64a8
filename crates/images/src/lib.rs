//! Reads container images from registries and archives, without unpacking them. It decides nothing about them.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod archive;
mod cache;
mod digest;
mod facts;
mod files;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod manifests;
mod platforms;
mod reader;
mod registry;

pub use self::facts::{Image, Platform};
pub use self::files::Files;
pub use self::reader::{Reader, Settings};
pub use self::registry::Mirror;
