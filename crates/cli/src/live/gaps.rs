//! What could not be read and so stays unknown.

use std::collections::{BTreeMap, BTreeSet};

use podfate_live::Failure;
use podfate_report::diagnostic;
use podfate_report::escape::visible;

use crate::output;

const NAMES_SHOWN: usize = 3;

/// One entry for each fact and sort of failure, however many nodes share it.
#[derive(Default)]
pub struct Gaps(BTreeMap<(String, bool), Gap>);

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

    fn entry(&mut self, fact: &str, failure: &Failure) -> &mut Gap {
        let key = (fact.to_owned(), failure.lacks_permission());
        self.0.entry(key).or_insert_with(|| Gap { nodes: BTreeSet::new(), cause: failure.to_string() })
    }

    pub fn add(&mut self, other: Self) {
        for (key, mut gap) in other.0 {
            self.0
                .entry(key)
                .or_insert_with(|| Gap { nodes: BTreeSet::new(), cause: gap.cause })
                .nodes
                .append(&mut gap.nodes);
        }
    }

    pub fn warn(&self) {
        output::diagnostics(|out| self.lines().iter().try_for_each(|line| diagnostic::warning(out, line)));
    }

    /// One sentence for each, safe to print, whatever order the answers came in.
    pub fn lines(&self) -> Vec<String> {
        let line = |((fact, _), gap): (&(String, bool), &Gap)| {
            let Some((_, cause)) = gap.nodes.first() else { return format!("cannot read {fact}: {}", gap.cause) };
            let names: Vec<&str> = gap.nodes.iter().take(NAMES_SHOWN).map(|(name, _)| name.as_str()).collect();
            let more = match gap.nodes.len() - names.len() {
                0 => String::new(),
                count => format!(" and {count} more"),
            };
            format!("cannot read {fact} of {}{more}: {cause}", names.join(", "))
        };
        self.0.iter().map(line).map(|line| visible(&line).into_owned()).collect()
    }
}
