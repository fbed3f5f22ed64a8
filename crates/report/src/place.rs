//! Where in the repository a code host should show a finding.

use std::path::{MAIN_SEPARATOR, Path};

use podfate_manifests::{Problem, STDIN_NAME, Span};

use crate::Report;
use crate::topics::Sighting;

pub struct Place {
    /// With forward slashes, and from the working folder if it lies within that.
    pub path: String,
    pub span: Option<Span>,
}

impl Place {
    /// Standard input is no file, so Helm's template stands in for it, though without a line.
    pub fn of_sighting(report: &Report, sighting: &Sighting) -> Option<Self> {
        let object = sighting.entry.object;
        match object.file() {
            STDIN_NAME => object.helm_source().map(|template| Self::new(report, template, None)),
            _ => Some(sighting.span()).map(|span| Self::new(report, &span.file.clone(), Some(span))),
        }
    }

    pub fn of_problem(report: &Report, problem: &Problem) -> Option<Self> {
        (problem.file != STDIN_NAME).then(|| Self::new(report, &problem.file, problem.span.clone()))
    }

    fn new(report: &Report, file: &str, span: Option<Span>) -> Self {
        let path = Path::new(file);
        let path = path.strip_prefix(".").or_else(|_| path.strip_prefix(report.working_folder)).unwrap_or(path);
        Self { path: path.to_string_lossy().replace(MAIN_SEPARATOR, "/"), span }
    }
}
