//! What could not be read of a cluster, in sentences.

use std::collections::{BTreeMap, BTreeSet};

use podfate_api::{FailureKind, Gap, Unread};
use podfate_manifests::Problem;
use podfate_report::escape::visible;
use podfate_report::{diagnostic, some_of};

use crate::output;

const NAMES_SHOWN: usize = 3;

/// Each node with its own cause.
type Causes = BTreeSet<(Option<String>, String)>;

#[derive(Default)]
pub struct Gaps {
    /// By the fact, and by whether a permission is missing.
    facts: BTreeMap<(String, bool), Causes>,
    /// Why each kind of workload could not be listed.
    unlisted: BTreeMap<String, String>,
}

impl Gaps {
    pub(super) fn add(&mut self, unread: Vec<Unread>, unlisted: Vec<Unread>) {
        for Unread { subject, node, failure } in unread {
            let key = (subject, failure.kind == FailureKind::Forbidden);
            self.facts.entry(key).or_default().insert((node, failure.message));
        }
        self.unlisted.extend(unlisted.into_iter().map(|it| (it.subject, it.failure.message)));
    }

    /// One problem for each kind of workload that could not be listed.
    pub fn problems(&self) -> Vec<Problem> {
        let problem = |(subject, cause)| Problem::of_file("the cluster", format!("cannot list {subject}: {cause}"));
        self.unlisted.iter().map(problem).collect()
    }

    pub fn warn(&self) {
        output::diagnostics(|out| self.lines().iter().try_for_each(|line| diagnostic::warning(out, line)));
    }

    /// One sentence for each fact, safe to print, whatever order the answers came in.
    pub fn lines(&self) -> Vec<String> {
        self.sentences(|subject, cause| format!("cannot read {subject}: {cause}"))
    }

    /// The facts as a report's "Not checked" names them.
    pub fn for_report(&self) -> Vec<Gap> {
        let sentences = self.sentences(|subject, cause| format!("{subject}, which could not be read: {cause}."));
        sentences.into_iter().map(|message| Gap { id: "unread".into(), message }).collect()
    }

    fn sentences(&self, sentence: impl Fn(&str, &str) -> String) -> Vec<String> {
        let lines = self.facts.iter().filter_map(|((fact, _), causes)| {
            let nodes = BTreeSet::from_iter(causes.iter().filter_map(|(node, _)| node.as_ref()));
            let of_nodes =
                if nodes.is_empty() { String::new() } else { format!(" of {}", some_of(nodes.iter(), NAMES_SHOWN)) };
            Some(sentence(&format!("{fact}{of_nodes}"), &causes.first()?.1))
        });
        lines.map(|line| visible(&line).into_owned()).collect()
    }
}
