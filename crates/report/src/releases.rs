//! The releases of a report, and why some were not judged.

use std::collections::BTreeSet;
use std::sync::Arc;

use podfate_api::DEFAULT_ENVIRONMENT as SHARED;
use serde::Serialize;

use crate::words::{counted, some_of};

pub(crate) const MEMBERS_SHOWN: usize = 3;

/// What one tool applies in one go.
#[derive(Serialize)]
pub struct Release {
    /// Its object's name, or its folder.
    pub name: String,
    /// The releases with the same one meet in a cluster.
    pub environment: String,
    /// What defines it.
    pub kind: String,
    /// Where that is written.
    pub file: String,
    /// The line, if an object defines it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Whether it could be rendered.
    pub judged: bool,
    /// Why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The releases that were not judged for one cause.
pub struct Unjudged {
    /// In a few words.
    pub cause: String,
    /// The one thing to do.
    pub advice: String,
    /// Each with what is particular to it.
    pub members: Vec<(Arc<Release>, String)>,
}

/// A report's account of its releases.
#[derive(Default)]
pub struct Releases {
    /// Judged or not.
    pub all: Vec<Arc<Release>>,
    /// By cause.
    pub unjudged: Vec<Unjudged>,
    /// Those that were judged apart from others with the same objects.
    pub rivals: BTreeSet<String>,
}

impl Release {
    /// Such as `HelmRelease web in clusters/prod`. A folder needs no kind.
    pub(crate) fn title(&self) -> String {
        let kind = Some(self.kind.as_str()).filter(|kind| kind.starts_with(char::is_uppercase));
        let environment = (self.environment != SHARED).then_some(["in", &self.environment]);
        kind.into_iter()
            .chain([self.name.as_str()])
            .chain(environment.into_iter().flatten())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Unjudged {
    pub(crate) fn headline(&self) -> String {
        format!("{} not judged: {}", counted(self.members.len(), "release"), self.cause)
    }

    pub(crate) fn member_lines(&self, verbose: bool) -> Vec<String> {
        let line = |(release, detail): &(Arc<Release>, String)| {
            let file = release.file.trim_start_matches("./");
            let place = release.line.map(|line| format!(" ({file}:{line})")).unwrap_or_default();
            format!("{}{place}{}{detail}", release.title(), if detail.is_empty() { "" } else { ": " })
        };
        let mut lines: Vec<String> =
            self.members.iter().take(if verbose { usize::MAX } else { MEMBERS_SHOWN }).map(line).collect();
        if lines.len() < self.members.len() {
            lines.push(format!("and {} more (--verbose lists them)", self.members.len() - lines.len()));
        }
        lines
    }
}

impl Releases {
    /// Whether a workload's release is worth naming.
    pub(crate) fn are_telling(&self) -> bool {
        self.all.len() > 1 || self.all.iter().any(|it| it.line.is_some())
    }

    /// Whether more than plain manifests were found.
    pub(crate) fn are_of_a_repository(&self) -> bool {
        self.all.len() > 1 && self.all.iter().any(|it| it.kind != "manifests")
    }

    pub(crate) fn has_environments(&self) -> bool {
        self.all.iter().any(|it| it.environment != SHARED)
    }

    /// How many there are, unless that goes without saying.
    pub(crate) fn conclusion(&self) -> Option<String> {
        let judged = self.all.iter().filter(|it| it.judged).count();
        let environments: BTreeSet<&str> = self.all.iter().map(|it| it.environment.as_str()).collect();
        let some = match judged {
            all if all == self.all.len() => String::new(),
            0 => "none of ".into(),
            some => format!("{some} of "),
        };
        let place = if environments.len() > 1 {
            format!(" in {}", counted(environments.len(), "environment"))
        } else {
            String::new()
        };
        (self.are_of_a_repository() || !some.is_empty())
            .then(|| format!("Judged {some}{}{place}.", counted(self.all.len(), "release")))
    }

    pub(crate) fn rivals_line(&self, quote: impl Fn(&str) -> String, verbose: bool) -> Option<String> {
        let names =
            some_of(self.rivals.iter().map(|name| quote(name)), if verbose { usize::MAX } else { MEMBERS_SHOWN });
        (!self.rivals.is_empty())
            .then(|| format!("Judged apart, since they hold different objects of one name: {names}."))
    }

    /// For a format that has no standard error beside it: one sentence for each cause.
    pub(crate) fn unjudged_lines(&self, verbose: bool) -> Vec<String> {
        let line = |it: &Unjudged| format!("{}. {}. {}", it.headline(), it.member_lines(verbose).join("; "), it.advice);
        self.unjudged.iter().map(line).collect()
    }
}
