//! The part of a repository that the paths name, and the part that is excluded.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use podfate_manifests::Problem;

use crate::Settings;
use crate::inputs::Inputs;

/// The folders and files that the command names, as paths without links.
#[derive(Default)]
pub struct Scope {
    pub folders: Vec<PathBuf>,
    pub files: HashSet<PathBuf>,
    /// Whether one of the folders is the repository itself.
    pub is_whole: bool,
}

/// How much of a release the paths stand for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Share {
    None,
    /// The objects that are written there.
    Some,
    All,
}

impl Scope {
    pub fn has(&self, real: &Path) -> bool {
        self.is_whole || self.files.contains(real) || self.is_in_a_folder(real)
    }

    pub fn is_in_a_folder(&self, real: &Path) -> bool {
        self.folders.iter().any(|folder| real.starts_with(folder))
    }

    /// Whether it has a file, given as the user would name it.
    pub fn has_named(&self, file: &str) -> bool {
        self.is_whole || Path::new(file).canonicalize().is_ok_and(|real| self.has(&real))
    }

    /// Whether a named file is among the inputs.
    pub fn names_a_file_of(&self, inputs: &Inputs) -> bool {
        let in_a_chart = |file: &PathBuf| inputs.charts.iter().any(|chart| file.starts_with(chart.real()));
        self.files
            .iter()
            .any(|file| inputs.resources.contains(file) || inputs.others.contains(file) || in_a_chart(file))
    }

    pub fn share_of(&self, inputs: &Inputs) -> Share {
        let in_a_chart = |chart: PathBuf| {
            self.has(&chart) || self.files.iter().chain(&self.folders).any(|it| it.starts_with(&chart))
        };
        let has_top = inputs.kustomizations.first().is_some_and(|top| self.has(&top.real()));
        if self.is_whole
            || has_top
            || inputs.charts.iter().any(|it| in_a_chart(it.real()))
            || self.files.iter().any(|it| inputs.others.contains(it))
        {
            Share::All
        } else if inputs.resources.iter().any(|file| self.has(file)) {
            Share::Some
        } else if inputs.others.iter().any(|file| self.has(file)) {
            Share::All
        } else {
            Share::None
        }
    }
}

/// `exclude` and `--exclude`, and the files that the command reads for another purpose.
#[derive(Clone)]
pub struct Excluded {
    patterns: Vec<Gitignore>,
    others: Vec<PathBuf>,
}

impl Excluded {
    pub fn new(settings: &Settings, problems: &mut Vec<Problem>) -> Self {
        let mut patterns = Vec::new();
        for (folder, lines) in
            [(&*settings.layout_folder, &settings.layout.exclude), (&*settings.working_folder, &settings.exclude)]
        {
            let mut builder = GitignoreBuilder::new(Path::new(".").join(folder).canonicalize().unwrap_or_default());
            for line in lines {
                let added =
                    builder.add_line(None, line.strip_prefix('.').filter(|it| it.starts_with('/')).unwrap_or(line));
                problems.extend(added.err().map(|error| Problem::of_file("exclude", error)));
            }
            patterns.extend(builder.build().ok().filter(|it| !it.is_empty()));
        }
        Self {
            patterns,
            others: settings.others.iter().chain(&settings.values).filter_map(|it| it.canonicalize().ok()).collect(),
        }
    }

    pub fn has(&self, real: &Path, is_folder: bool) -> bool {
        let matches = |patterns: &Gitignore| match real.starts_with(patterns.path()) {
            true => patterns.matched_path_or_any_parents(real, is_folder).is_ignore(),
            false => patterns.matched(real, is_folder).is_ignore(),
        };
        self.others.iter().any(|other| other == real) || self.patterns.iter().any(matches)
    }

    /// Whether it has a path, given as the user would name it.
    pub fn has_named(&self, path: &str) -> bool {
        // `examples/**` leaves out all that the folder holds, and so what it stands for.
        let has =
            |real: PathBuf| self.has(&real, real.is_dir()) || (real.is_dir() && self.has(&real.join("\0"), false));
        !self.patterns.is_empty() && Path::new(path).canonicalize().is_ok_and(has)
    }
}
