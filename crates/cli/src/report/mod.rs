//! Presents what the policy said about many workloads, one module for each format.

pub mod diagnostic;
mod entry;
mod github;
mod grid;
mod json;
mod junit;
mod markdown;
mod place;
mod sarif;
pub mod style;
mod summary;
mod text;
mod topics;

use std::collections::BTreeMap;

use podfate_host::{Description, Pool};
use podfate_manifests::Problem;
use serde_json::Value;

pub use self::entry::{Entry, Fate, Identity, Readiness, Shift, Standing};
pub use self::json::PlacedFinding;
pub use self::summary::some_of;
use crate::output;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Junit,
    Github,
    Markdown,
}

/// The question that a report answers.
pub enum Job {
    Check,
    WhatIf { description: String, change: Value },
}

pub struct Report<'a> {
    pub job: Job,
    pub policy_sha256: &'a str,
    pub config_file: Option<&'a str>,
    pub verbose: bool,
    pub pools: Vec<Pool>,
    /// The workloads, in the order of the input.
    pub entries: Vec<Entry<'a>>,
    /// How many objects of each kind make no pod.
    pub skipped: BTreeMap<&'a str, usize>,
    pub problems: Vec<Problem>,
}

impl Report<'_> {
    pub fn print(&self, format: Format, policy: &Description) -> anyhow::Result<()> {
        match format {
            Format::Text => output::styled(|out| text::write(out, self)),
            Format::Json => output::json(&json::document(self)),
            Format::Sarif => output::json(&sarif::log(self, policy)),
            Format::Junit => output::plain(|out| junit::write(out, self)),
            Format::Github => output::plain(|out| github::write(out, self)),
            Format::Markdown => output::plain(|out| markdown::write(out, self)),
        }
    }
}
