//! What rendering a repository gives.

use podfate_manifests::Problem;

use crate::since::Candidate;
use crate::{Kind, Release};

/// What the paths deploy on one control plane.
#[derive(Default)]
pub struct Deployed {
    /// The releases: named files first, and then by environment.
    pub releases: Vec<Release>,
    /// The files that could not be read.
    pub problems: Vec<Problem>,
    /// What looks deployable and is in no release.
    pub remarks: Vec<Remark>,
    /// Whether another control plane may get other objects.
    pub depends_on_capabilities: bool,
    /// What the paths deployed before a change. Both leave out the releases that it cannot touch.
    pub earlier: Option<Vec<Release>>,
    /// For a change: every release that is known.
    pub(crate) candidates: Vec<Candidate>,
    /// Those that were not rendered, each with its name if the paths stand for it.
    pub(crate) untouched: Vec<(Option<String>, Candidate)>,
}

impl Deployed {
    /// Each release's environment and kind, whether or not a change touches it.
    pub fn all_releases(&self) -> impl Iterator<Item = (&str, &Kind)> {
        let untouched = self.untouched.iter().map(|(_, it)| (it.environment.as_str(), &it.kind));
        self.releases.iter().map(|it| (it.environment.as_str(), &it.kind)).chain(untouched)
    }

    /// One release that needs no rendering.
    pub fn of(release: Release, problems: Vec<Problem>) -> Self {
        Self { releases: vec![release], problems, ..Self::default() }
    }
}

/// Files or folders that no release judges by themselves, for one reason.
#[derive(Clone, PartialEq)]
pub struct Remark {
    /// Stays the same across releases.
    pub id: &'static str,
    /// What they are.
    pub subject: &'static str,
    /// Their paths, as the user would name them.
    pub paths: Vec<String>,
    /// What to do if they are deployed.
    pub advice: &'static str,
}
