//! Where in the repository a code host should show a finding.

use std::path::{MAIN_SEPARATOR, Path};
use std::sync::LazyLock;

use podfate_manifests::{Problem, STDIN_NAME, Span};

use super::topics::Sighting;

pub struct Place {
    /// With forward slashes, and from the working folder if it lies within that.
    pub path: String,
    pub span: Option<Span>,
}

impl Place {
    /// Standard input is no file, so Helm's template stands in for it, though without a line.
    pub fn of_sighting(sighting: &Sighting) -> Option<Self> {
        let object = sighting.entry.object;
        match object.file() {
            STDIN_NAME => object.helm_source().map(|template| Self::new(template, None)),
            file => Some(Self::new(file, Some(sighting.span()))),
        }
    }

    pub fn of_problem(problem: &Problem) -> Option<Self> {
        (problem.file != STDIN_NAME).then(|| Self::new(&problem.file, problem.span.clone()))
    }

    fn new(file: &str, span: Option<Span>) -> Self {
        static WORKING_FOLDER: LazyLock<std::path::PathBuf> =
            LazyLock::new(|| std::env::current_dir().unwrap_or_default());
        let path = Path::new(file);
        let path = path.strip_prefix(".").or_else(|_| path.strip_prefix(&*WORKING_FOLDER)).unwrap_or(path);
        Self { path: path.to_string_lossy().replace(MAIN_SEPARATOR, "/"), span }
    }
}
