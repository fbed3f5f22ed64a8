//! What one `kustomize build` is given.

use super::edits::Edits;
use crate::tree::Location;

/// How many kustomizations may lie one within another.
pub const DEEPEST: usize = 64;

/// One `kustomize build`.
#[derive(Clone)]
pub struct Build {
    pub folder: Location,
    /// What stands for its resources if the folder has no kustomization.
    pub resources: Vec<Location>,
    pub edits: Option<Edits>,
}

impl Build {
    pub fn of(folder: Location) -> Self {
        Self { folder, resources: Vec::new(), edits: None }
    }
}
