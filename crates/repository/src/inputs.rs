//! Which files of the repository a release is made from.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::file::File;
use crate::tree::Location;

/// The files of the repository that a release is made from.
#[derive(Default)]
pub struct Inputs {
    /// The files that hold whole objects.
    pub resources: HashSet<PathBuf>,
    /// Kustomizations, patches, values and whatever else may change any object.
    pub others: HashSet<PathBuf>,
    /// The folders of its kustomizations. The one that is built comes first.
    pub kustomizations: Vec<Location>,
    pub charts: Vec<Location>,
    /// Whether it may make an object that stands for another release.
    pub may_define: bool,
}

impl Inputs {
    pub fn add_resource(&mut self, file: &File) {
        self.may_define |= file.may_define();
        self.resources.insert(file.real.clone());
    }

    /// Adds a file to `others`, and says whether it is new.
    pub fn add_other(&mut self, file: &File) -> bool {
        self.others.insert(file.real.clone())
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.resources.iter().chain(&self.others)
    }
}
