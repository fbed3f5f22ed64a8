//! From a checkout to releases: finds what Flux, Argo CD, helmfile, kustomize and Helm would apply, renders it as they
//! would, and remembers where each value was written.
//!
//! A repository is data. Nothing in it is executed or changed, nothing outside it is read for it, and no connection is
//! opened unless [`Settings::fetch`] asks.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod argo;
mod context;
mod deployed;
mod file;
mod find;
mod flux;
mod follow;
mod glob;
mod helm;
mod helmfile;
mod inputs;
mod json;
mod jsonnet;
mod k3s;
mod kustomize;
mod memo;
mod order;
mod plan;
mod release;
mod remote;
mod render;
mod repository;
mod secrets;
mod settings;
mod since;
mod store;
mod tools;
mod trace;
mod tree;
mod unjudged;
mod unresolved;
mod wrappers;

pub use crate::context::CapabilitiesOf;
use crate::context::Context;
pub use crate::deployed::{Deployed, Remark};
pub use crate::release::{Applied, Kind, Release};
pub use crate::repository::{Repository, Widen};
pub use crate::secrets::Secrets;
pub use crate::settings::{Layout, Listed, Settings};
pub use crate::since::Revision;
pub use crate::unjudged::{Cause, Unjudged};
