//! What could not be read and so stays unknown.

use std::collections::{BTreeMap, BTreeSet};

use podfate_live::Failure;
use podfate_manifests::Problem;
use podfate_report::diagnostic;
use podfate_report::escape::visible;

use crate::output;

const NAMES_SHOWN: usize = 3;

/// One entry for each fact and sort of failure, however many nodes share it.
#[derive(Default)]
pub struct Gaps {
    facts: BTreeMap<(String, bool), Gap>,
    /// Why each kind of workload could not be listed, by its plural.
    unlisted: BTreeMap<String, String>,
}

struct Gap {
    /// Each node with its own cause. Empty for a fact that is not a node's.
    nodes: BTreeSet<(String, String)>,
    cause: String,
}

impl Gaps {
    /// The value, or `None` and an entry that says why `fact` is missing.
    pub fn note<T>(&mut self, fact: &str, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.entry(fact, &failure)).ok()
    }

    /// As `note`, for a fact of one node.
    pub(super) fn note_for_node<T>(&mut self, fact: &str, node: &str, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.entry(fact, &failure).nodes.insert((node.into(), failure.to_string()))).ok()
    }

    /// As `note`, for a list of workloads. Without it an answer is no pass.
    pub(super) fn note_workloads<T>(&mut self, plural: &str, result: Result<T, Failure>) -> Option<T> {
        result.map_err(|failure| self.unlisted.insert(plural.into(), failure.to_string())).ok()
    }

    /// Why the workloads of this plural could not be listed, if they could not.
    pub fn unlisted(&self, plural: &str) -> Option<&str> {
        self.unlisted.get(plural).map(String::as_str)
    }

    /// One for each kind of workload that could not be listed.
    pub fn problems(&self) -> Vec<Problem> {
        let problem = |(plural, cause)| Problem::of_file("the cluster", format!("cannot list the {plural}: {cause}"));
        self.unlisted.iter().map(problem).collect()
    }

    fn entry(&mut self, fact: &str, failure: &Failure) -> &mut Gap {
        let key = (fact.to_owned(), failure.lacks_permission());
        self.facts.entry(key).or_insert_with(|| Gap { nodes: BTreeSet::new(), cause: failure.to_string() })
    }

    pub fn add(&mut self, other: Self) {
        for (key, mut gap) in other.facts {
            self.facts
                .entry(key)
                .or_insert_with(|| Gap { nodes: BTreeSet::new(), cause: gap.cause })
                .nodes
                .append(&mut gap.nodes);
        }
    }

    pub fn warn(&self) {
        output::diagnostics(|out| self.lines().iter().try_for_each(|line| diagnostic::warning(out, line)));
    }

    /// One sentence for each fact, safe to print, whatever order the answers came in.
    pub fn lines(&self) -> Vec<String> {
        self.sentences(|subject, cause| format!("cannot read {subject}: {cause}"))
    }

    /// The same, to stand after a report's "Not checked".
    pub fn for_report(&self) -> Vec<podfate_report::Gap> {
        let sentences = self.sentences(|subject, cause| format!("{subject}, which could not be read: {cause}."));
        sentences.into_iter().map(podfate_report::Gap::unread).collect()
    }

    fn sentences(&self, sentence: impl Fn(&str, &str) -> String) -> Vec<String> {
        let line = |((fact, _), gap): (&(String, bool), &Gap)| {
            let Some((_, cause)) = gap.nodes.first() else { return sentence(fact, &gap.cause) };
            let names: Vec<&str> = gap.nodes.iter().take(NAMES_SHOWN).map(|(name, _)| name.as_str()).collect();
            let more = match gap.nodes.len() - names.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            sentence(&format!("{fact} of {}{more}", names.join(", ")), cause)
        };
        self.facts.iter().map(line).map(|line| visible(&line).into_owned()).collect()
    }
}
