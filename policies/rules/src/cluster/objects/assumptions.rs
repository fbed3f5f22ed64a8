//! What to make of an object that nobody gave.

use podfate_api::Named;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::ContextKind;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(in crate::cluster) static ASSUMED: Rule = Rule {
    id: "assumed-to-exist",
    source: Source::Podfate,
    summary: "The pod refers to an object or host path that was not given. Shown only in verbose output.",
    help: "
        A release seldom holds everything that its pods refer to, so podfate takes it that the cluster has the rest.
        With `--verbose` it lists each such assumption. Give the object with `--cluster`, or pass `--complete` to
        treat whatever is not given as missing.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers:
            - {name: app, image: nginx, envFrom: [{configMapRef: {name: settings}}]}
        ---  # right
        {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}  # right
        ",
    )
    .with_options("verbose: true"),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Assumptions {
    /// Objects and host paths that are not given are really missing.
    pub complete: bool,
    /// The objects that a host looked for and did not find.
    pub missing: Vec<Named>,
    /// Whether each assumption gets a note.
    pub verbose: bool,
}

impl Assumptions {
    pub(in crate::cluster) fn was_not_found(&self, kind: ContextKind, name: &str) -> bool {
        self.missing.iter().any(|missing| missing.kind == kind.name() && missing.name == name)
    }

    /// The note that something is assumed to exist, if such notes are wanted.
    pub fn note(&self, kind: &str, name: &str, field: impl FnOnce() -> FieldPath) -> Option<Finding> {
        if !self.verbose {
            return None;
        }
        let finding = ASSUMED.note(field(), format!("{kind} {} was not given and is assumed to exist", quote(name)));
        Some(finding.fix("Give it with --cluster, or use --complete to treat what is not given as missing."))
    }
}
