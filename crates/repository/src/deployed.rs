//! What rendering a repository gives.

use podfate_manifests::Problem;

use crate::Release;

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
