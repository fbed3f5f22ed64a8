//! Presents what the policy said: each function takes results and a writer, and decides nothing.
//!
//! Text for a terminal always holds ANSI styles, which the writer strips where they are not wanted.
//!
//! This crate is a part of the `podfate` program. Its Rust interface may change in any release.

mod causes;
pub mod diagnostic;
mod digest;
mod entry;
pub mod escape;
pub mod explain;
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
pub mod rules;
pub mod sarif;
pub mod status;
mod style;
mod summary;
pub mod text;
mod told;
mod topics;
mod waivers;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use podfate_host::Description;
use podfate_manifests::Problem;
use serde_json::Value;

pub use self::entry::{Entry, Fate, Identity, Readiness, Shift, Standing};
pub use self::inert_json::write_json;
pub use self::pools::{Fleet, Pool};
pub use self::releases::{Release, Releases, Unjudged, write_failures};
pub use self::summary::some_of;
pub use self::told::Told;
pub use self::waivers::{UnusedWaiver, Waived};

/// The question that a report answers.
pub enum Job {
    /// What becomes of each workload?
    Check,
    /// What does a change do to each workload?
    WhatIf {
        /// The change in words, such as `kubelets restart`.
        description: String,
        /// The change as the policy was given it.
        change: Value,
    },
}

/// The answers about many workloads. Each format is a module with a `write` function.
pub struct Report<'a> {
    /// What was asked.
    pub job: Job,
    /// The component that answered.
    pub policy: &'a Description,
    /// Its digest.
    pub policy_sha256: &'a str,
    /// Each rule's help as Markdown, for the formats that carry it.
    pub help: HashMap<String, String>,
    /// The configuration file that was in effect.
    pub config_file: Option<&'a str>,
    /// Code hosts get paths from this folder.
    pub working_folder: &'a Path,
    /// Whether to cut no list short.
    pub verbose: bool,
    /// The pools.
    pub fleet: Fleet,
    /// The workloads, in the order of the input.
    pub entries: Vec<Entry<'a>>,
    /// How many objects of each kind make no pod.
    pub skipped: BTreeMap<&'a str, usize>,
    /// The input that could not be read.
    pub problems: Vec<Problem>,
    /// What the workloads came from.
    pub releases: Releases,
    /// What the policy could not look at.
    pub gaps: Vec<Gap>,
    /// The configuration's waivers that covered nothing.
    pub unused_waivers: Vec<UnusedWaiver>,
}

/// Something that no answer could take into account.
#[derive(PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Gap {
    id: String,
    /// What it is, and how to supply it.
    message: String,
}

impl Gap {
    /// Something that a host has left out.
    pub fn new(id: &str, message: String) -> Self {
        Self { id: id.into(), message }
    }

    /// What a host could not read, and why.
    pub fn unread(message: String) -> Self {
        Self::new("unread", message)
    }

    /// Only these hold no names that a user wrote.
    fn text(&self, quote: impl Fn(&str) -> String) -> String {
        let is_fixed = ["namespace-policy", "images", "image-files"].contains(&self.id.as_str());
        if is_fixed { self.message.clone() } else { quote(&self.message) }
    }
}
