//! Labels that differ on every node, such as an instance's id. They belong to the node, and must not split its pool.

use super::kinds::NodeObject;
use super::node::{Machine, Member};
use super::pool_names::is_descriptive;
use crate::base::prelude::*;

/// The fewest nodes from which a label is taken for each node's own. Fewer may all differ by chance.
const FEWEST_NODES: usize = 6;

pub(in crate::cluster) fn keys<'a>(nodes: impl Iterator<Item = &'a NodeObject>) -> Vec<String> {
    // `None` once two nodes have shared a value.
    let mut values: BTreeMap<&String, Option<BTreeSet<&String>>> = BTreeMap::new();
    for (key, value) in nodes.flat_map(|node| &node.metadata.labels) {
        values.entry(key).or_insert_with(|| Some(BTreeSet::new())).take_if(|seen| !seen.insert(value));
    }
    values.retain(|key, seen| seen.as_ref().is_some_and(|seen| seen.len() >= FEWEST_NODES) && !is_descriptive(key));
    values.into_keys().cloned().collect()
}

pub(in crate::cluster) fn hand_over(keys: &[String], machine: &mut Machine, member: &mut Member) {
    member.labels.extend(keys.iter().filter_map(|key| machine.object.metadata.labels.remove_entry(key)));
}
