//! The Nodes and NodeFacts of a cluster. They are kept small, and grouped anew only where they have changed.

use alloc::rc::Rc;
use core::mem::take;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::described::Described;
use super::kinds::{Facts, Image, KubeletConfig, NodeObject};
use super::node::{Machine, Member};
use super::node_images::Union;
use super::own_labels::{Census, OwnLabels};
use super::pool::Pool;
use super::pools::{likeness, of_each_size};
use super::split::split;
use crate::base::json;
use crate::base::prelude::*;
use crate::model::versions::{GateSettings, Version};

#[derive(Clone, Default)]
pub(crate) struct Roster {
    entries: BTreeMap<String, Entry>,
    labels: Census,
    /// Each name of an image once, since most are on every node.
    images: BTreeSet<Rc<(String, Image)>>,
    /// The nodes that are yet to be grouped.
    changed: BTreeSet<String>,
    /// The pools of like machines, by their likeness.
    groups: BTreeMap<Rc<str>, Vec<Pool>>,
    grouped_by: Option<Basis>,
}

/// What is known of one node. As JSON it takes a fraction of the memory.
#[derive(Clone, Default)]
struct Entry {
    node: Option<Rc<str>>,
    /// Without the images.
    facts: Option<Rc<str>>,
    images: Vec<Rc<(String, Image)>>,
    api_gates: GateSettings,
    group: Option<Rc<str>>,
}

/// What the grouping of every node depends on.
#[derive(Clone, PartialEq)]
struct Basis {
    own_labels: OwnLabels,
    config: Option<KubeletConfig>,
    version: Version,
    only_facts: bool,
}

fn thaw<T: DeserializeOwned>(text: Option<&Rc<str>>) -> Option<T> {
    serde_json::from_str(text?).ok()
}

impl Roster {
    /// Takes `object` if it is a readable Node or NodeFacts, and tells whether it is.
    pub fn absorb(&mut self, object: &Value) -> bool {
        let name = json::text_at(object, "metadata.name");
        match Described::read(object) {
            Ok(Some(Described::Node(node))) => self.set_node(name, Some(node)),
            Ok(Some(Described::Facts(facts))) => self.set_facts(name, Some(facts)),
            _ => return false,
        }
        true
    }

    /// `None` removes the Node.
    pub(super) fn set_node(&mut self, name: &str, node: Option<NodeObject>) {
        let text = node.as_ref().and_then(|node| json::to_text(node).ok()).map(Rc::from);
        let old = core::mem::replace(&mut self.entry(name).node, text);
        thaw(old.as_ref()).into_iter().for_each(|old: NodeObject| self.labels.remove(&old.metadata.labels));
        node.into_iter().for_each(|new| self.labels.add(new.metadata.labels));
    }

    /// `None` removes the NodeFacts.
    pub(super) fn set_facts(&mut self, name: &str, mut facts: Option<Facts>) {
        let listed = facts.as_mut().map(|facts| take(&mut facts.images)).unwrap_or_default();
        let images = listed.into_iter().map(|image| self.share(image)).collect();
        let entry = self.entry(name);
        entry.images = images;
        entry.facts = facts.as_ref().and_then(|facts| json::to_text(facts).ok()).map(Rc::from);
        entry.api_gates = facts.map(|facts| facts.api_server_feature_gates).unwrap_or_default();
    }

    fn entry(&mut self, name: &str) -> &mut Entry {
        self.changed.insert(name.into());
        self.entries.entry(name.into()).or_default()
    }

    fn share(&mut self, image: (String, Image)) -> Rc<(String, Image)> {
        self.images.get(&image).cloned().unwrap_or_else(|| {
            let new = Rc::new(image);
            self.images.insert(new.clone());
            new
        })
    }

    pub(super) fn has_nodes(&self) -> bool {
        self.entries.values().any(|entry| entry.node.is_some())
    }

    pub(super) fn facts(&self, node: &str) -> Option<Facts> {
        let entry = self.entries.get(node)?;
        let images = entry.images.iter().map(|image| <(String, Image)>::clone(image)).collect();
        Some(Facts { images, ..thaw(entry.facts.as_ref())? })
    }

    /// What the NodeFacts say of the API server's gates.
    pub(super) fn api_gates(&self) -> impl Iterator<Item = (&String, &bool)> {
        self.entries.values().flat_map(|entry| &entry.api_gates)
    }

    /// The pools, which may still share names. With `only_facts`, each NodeFacts stands for a node.
    pub(super) fn pools(&mut self, config: Option<&KubeletConfig>, version: Version, only_facts: bool) -> Vec<Pool> {
        let basis = Basis { own_labels: self.labels.own_labels(), config: config.cloned(), version, only_facts };
        if self.grouped_by.as_ref() != Some(&basis) {
            self.changed.extend(self.entries.keys().cloned());
        }
        let (changed, mut touched) = (take(&mut self.changed), BTreeMap::new());
        changed.iter().for_each(|name| self.regroup(name, &basis, &mut touched));
        for (key, (machine, mut members)) in touched {
            let old = self.groups.remove(&key).unwrap_or_default();
            let staying = old.iter().flat_map(|pool| &*pool.members).filter(|member| !changed.contains(&member.name));
            members.extend(staying.cloned());
            let machine = machine.or_else(|| old.into_iter().next().map(|pool| pool.machine));
            if let Some(mut machine) = machine.filter(|_| !members.is_empty()) {
                machine.facts.images = self.images_of(&members);
                self.groups.insert(key, of_each_size(&machine, members, None));
            }
        }
        self.grouped_by = Some(basis);
        self.images.retain(|image| Rc::strong_count(image) > 1);
        self.groups.values().flatten().cloned().collect()
    }

    /// Notes the group that a node leaves, and adds it to the one that it joins.
    fn regroup(&mut self, name: &str, basis: &Basis, touched: &mut BTreeMap<Rc<str>, (Option<Machine>, Vec<Member>)>) {
        let Some(entry) = self.entries.get_mut(name) else { return };
        if let Some(old) = entry.group.take() {
            touched.entry(old).or_default();
        }
        let facts: Option<Facts> = thaw(entry.facts.as_ref());
        let mut node: NodeObject = match (thaw(entry.node.as_ref()), &facts) {
            (Some(node), _) => node,
            (None, Some(_)) if basis.only_facts => NodeObject::default(),
            (None, Some(_)) => return,
            (None, None) => return drop(self.entries.remove(name)),
        };
        node.metadata.name = name.into();
        let (mut machine, mut member) = split(node, facts.unwrap_or_default(), basis.config.as_ref(), basis.version);
        basis.own_labels.hand_over(&mut machine, &mut member);
        machine.has_any_labels = basis.only_facts;
        let group = touched.entry(likeness(&machine).into());
        entry.group = Some(group.key().clone());
        let (known, members) = group.or_default();
        known.get_or_insert(machine);
        members.push(member);
    }

    fn images_of(&self, members: &[Member]) -> BTreeMap<String, Image> {
        let (mut union, mut seen) = (Union::default(), BTreeSet::new());
        let listed = members.iter().filter_map(|member| self.entries.get(&member.name)).flat_map(|entry| &entry.images);
        for image in listed.filter(|image| seen.insert(Rc::as_ptr(image))) {
            union.add(image.0.clone(), image.1.clone());
        }
        union.agreed()
    }
}
