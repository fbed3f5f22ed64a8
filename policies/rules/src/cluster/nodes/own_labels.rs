//! Labels that differ from node to node, such as an instance's id. They belong to the node, and must not split its pool.

use super::node::{Machine, Member};
use super::pool_names::is_descriptive;
use crate::base::prelude::*;

/// The fewest nodes from which a label is taken for each node's own. Fewer may all differ by chance.
const FEWEST_NODES: usize = 6;

/// How many nodes have each value of each label.
#[derive(Clone, Default)]
pub(super) struct Census(BTreeMap<String, BTreeMap<String, usize>>);

/// The keys of such labels, each with the values that several nodes have after all.
///
/// Those nodes keep the label in their pool, since they are one domain to a spread or an affinity.
#[derive(Clone, PartialEq)]
pub(super) struct OwnLabels(Vec<(String, BTreeSet<String>)>);

impl Census {
    pub fn add(&mut self, labels: Labels) {
        for (key, value) in labels {
            *self.0.entry(key).or_default().entry(value).or_default() += 1;
        }
    }

    pub fn remove(&mut self, labels: &Labels) {
        for (key, value) in labels {
            let Some(values) = self.0.get_mut(key) else { continue };
            match values.get_mut(value) {
                Some(count) if *count > 1 => *count -= 1,
                _ => _ = values.remove(value),
            }
            if values.is_empty() {
                self.0.remove(key);
            }
        }
    }

    /// The labels of which most nodes that have them have a value of their own.
    pub fn own_labels(&self) -> OwnLabels {
        let own = |(key, values): (&String, &BTreeMap<String, usize>)| {
            let shared = || values.iter().filter(|(_, count)| **count > 1);
            let (alone, together) = (values.len() - shared().count(), shared().map(|(_, count)| count).sum::<usize>());
            let is_own = alone >= FEWEST_NODES && alone > together && !is_descriptive(key);
            is_own.then(|| (key.clone(), shared().map(|(value, _)| value.clone()).collect()))
        };
        OwnLabels(self.0.iter().filter_map(own).collect())
    }
}

impl OwnLabels {
    pub fn hand_over(&self, machine: &mut Machine, member: &mut Member) {
        let labels = &mut machine.object.metadata.labels;
        for (key, shared) in &self.0 {
            if labels.get(key).is_some_and(|value| !shared.contains(value)) {
                member.labels.extend(labels.remove_entry(key));
            }
        }
    }
}
