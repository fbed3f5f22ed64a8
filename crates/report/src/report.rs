//! All that a run's report holds.

use std::path::Path;
use std::sync::Arc;

use podfate_api::{Change, Exit, RuleHelp, Summary};
use podfate_manifests::Problem;

use crate::entry::Entry;
use crate::pools::{Fleet, Groups};
use crate::releases::{Release, Releases, Unjudged};

/// The answers about many workloads. Each format is a module with a `write` function.
pub struct Report<'a> {
    /// The change that was tried, if the run is a `what-if`.
    pub change: Option<&'a Change>,
    /// The git revision that the run compares with.
    pub since: Option<&'a str>,
    /// How the run ends, and its exit code.
    pub exit: (Exit, u8),
    /// When and how it was run, as labels and texts, for a page that is read later.
    pub about: Vec<(&'static str, String)>,
    /// The digest of the component that answered.
    pub policy_sha256: &'a str,
    /// The rules, for the formats that describe them.
    pub rules: Vec<RuleHelp>,
    /// The configuration file that was in effect.
    pub config_file: Option<&'a str>,
    /// The line of each waiver in that file.
    pub waiver_lines: Vec<usize>,
    /// Code hosts get paths from this folder.
    pub working_folder: &'a Path,
    /// Whether to cut no list short.
    pub verbose: bool,
    /// The pools.
    pub fleet: Fleet,
    /// The workloads, in the order of the input.
    pub entries: Vec<Entry<'a>>,
    /// The policy's counts. Its gaps include what the host could not read.
    pub summary: Summary,
    /// The input that could not be read.
    pub problems: Vec<Problem>,
    /// What the workloads came from.
    pub releases: Releases,
}

impl Report<'_> {
    pub(crate) fn groups(&self) -> &Groups {
        self.fleet.groups(self.verbose)
    }

    /// What a workload's standing is called.
    pub(crate) fn standing_name(&self) -> &'static str {
        if self.change.is_some() { "readiness" } else { "verdict" }
    }

    /// The unreadable input, and each release that was not judged.
    pub(crate) fn errors(&self) -> Vec<Problem> {
        let of_cause = |group: &Unjudged| {
            let problem = |(it, _): &(Arc<Release>, String)| {
                let reason = it.reason.as_deref().unwrap_or_default();
                Problem::at_line(
                    &it.file,
                    it.line,
                    format!("{} was not judged: {reason}. {}", it.title(), group.advice),
                )
            };
            group.members.iter().map(problem).collect::<Vec<_>>()
        };
        self.problems.iter().cloned().chain(self.releases.unjudged.iter().flat_map(of_cause)).collect()
    }

    /// A workload, with its release where that tells it from another.
    pub(crate) fn title_of(&self, entry: &Entry) -> String {
        match entry.release.as_ref().filter(|_| self.releases.are_telling()) {
            Some(release) => format!("{} of {}", entry.identity, release.title()),
            None => entry.identity.to_string(),
        }
    }
}
