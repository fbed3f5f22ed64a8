//! A cluster's objects as they arrive, a page at a time. Nodes are most of a large cluster, and are not kept as text.

use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::Roster;
use crate::cluster::snapshot::is_param;
use crate::engine::{Fleet, Options};

/// The objects of a fleet that is yet to be loaded.
#[derive(Default)]
pub struct Staged {
    nodes: Roster,
    /// The other objects, and the nodes that cannot be read, each with its index.
    others: Vec<(u32, String)>,
    count: u32,
}

impl Staged {
    pub fn add(&mut self, cluster: Vec<String>) {
        for text in cluster {
            let node = Some(&text).filter(|text| text.contains("\"Node")).and_then(|text| json::parse(text).ok());
            if !node.is_some_and(|node| !is_param(&node) && self.nodes.absorb(&node)) {
                self.others.push((self.count, text));
            }
            self.count += 1;
        }
    }

    pub(super) fn load(self, manifests: &[&str], options: Options) -> Result<Fleet, InputError> {
        let others = Vec::from_iter(self.others.iter().map(|(_, text)| text.as_str()));
        let loaded = Fleet::with_nodes(self.nodes, others.iter().copied().map(json::parse), manifests, options);
        loaded.map_err(|error| match error.index.and_then(|index| self.others.get(index as usize)) {
            Some((index, _)) if error.input == "cluster" => InputError { index: Some(*index), ..error },
            _ => error,
        })
    }
}
