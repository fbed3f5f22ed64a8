//! Groups like nodes into pools, so that time follows pools and not nodes.

use alloc::rc::Rc;
use core::mem::take;

use serde_json::json;

use super::node::{Machine, Member, Node};
use super::node_images::Union;
use super::pool_names;
use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::cluster::HOSTNAME_LABEL;
use crate::model::pod::{ARCH_LABEL, OS_LABEL, resources};

/// How far a pool may grow beyond its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Growth {
    Unstated,
    UpTo(u32),
    /// An autoscaler makes a node for each pod that waits.
    OnDemand,
    /// Nobody said how many nodes there are.
    Uncounted,
}

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub name: String,
    /// What it shares with the pools that differ from it only by zone or size.
    pub group: String,
    pub count: u32,
    pub growth: Growth,
    pub machine: Machine,
    /// A node as the scheduler could find it: as large as the largest member, empty and well.
    pub typical: Member,
    /// Sorted by name. A pool that was written by hand may name fewer than it counts.
    pub members: Rc<[Member]>,
    /// The labels that members have of their own.
    own_keys: BTreeSet<String>,
    /// Whether someone wrote it from memory, so that its nodes have more labels than it says.
    pub(in crate::cluster) is_a_sketch: bool,
}

impl Pool {
    pub fn new(name: String, count: u32, machine: Machine, mut typical: Member, mut members: Vec<Member>) -> Self {
        members.sort_by(|a, b| a.name.cmp(&b.name));
        typical.name = members.first().map_or_else(|| name.clone(), |first| first.name.clone());
        let typical = Member {
            labels: Labels::new(),
            taints: Vec::new(),
            pressure: Vec::new(),
            is_shutting_down: false,
            used_user_namespaces: Vec::new(),
            ..typical
        };
        let own_keys: BTreeSet<&String> = members.iter().flat_map(|member| member.labels.keys()).collect();
        let (own_keys, group) = (own_keys.into_iter().cloned().collect(), pool_names::group(&name, &machine));
        Self {
            name,
            group,
            count,
            growth: Growth::Unstated,
            machine,
            typical,
            members: members.into(),
            own_keys,
            is_a_sketch: false,
        }
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.group == name
    }

    /// Whether a label or a field may differ from one member to the next.
    pub fn varies_in(&self, key: &str) -> bool {
        key == "metadata.name" || key == HOSTNAME_LABEL || self.own_keys.contains(key)
    }

    /// Whether it has or may get nodes whose names are not known.
    pub fn has_unnamed_nodes(&self) -> bool {
        self.members.is_empty() || self.members.len() < self.count as usize
    }

    /// A sketch as it might be: with any value of the labels that every node gets and that it leaves out. If it states
    /// no label of its own at all, that goes for the `wanted` ones too.
    pub fn with_open_labels<'a>(&self, wanted: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut pool = self.is_a_sketch.then(|| self.clone())?;
        let is_bare = self.machine.object.metadata.labels.keys().all(|key| key == OS_LABEL || key == ARCH_LABEL);
        let any = |key: &str| v1::NodeSelectorRequirement { key: key.into(), operator: "Exists".into(), values: None };
        pool.machine.choices = Some(wanted.filter(|_| is_bare).map(any).collect());
        Some(pool)
    }

    pub fn typical_node(&self) -> Node<'_> {
        Node { machine: &self.machine, member: &self.typical }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.members.iter().map(|member| Node { machine: &self.machine, member })
    }

    pub fn node(&self, name: &str) -> Option<Node<'_>> {
        let index = self.members.binary_search_by(|member| member.name.as_str().cmp(name)).ok()?;
        Some(Node { machine: &self.machine, member: self.members.get(index)? })
    }
}

/// Takes nodes one at a time and keeps one [`Machine`] for all that are alike.
#[derive(Default)]
pub(in crate::cluster) struct Grouper {
    groups: BTreeMap<String, Group>,
}

struct Group {
    machine: Machine,
    members: Vec<Member>,
    images: Union,
}

impl Grouper {
    pub fn add(&mut self, mut machine: Machine, member: Member) {
        let images = take(&mut machine.facts.images);
        let likeness = json!([machine.object, machine.config_is_known, machine.config, machine.facts]).to_string();
        let group = self.groups.entry(likeness).or_insert(Group { machine, members: vec![], images: Union::default() });
        group.members.push(member);
        images.into_iter().for_each(|(name, image)| group.images.add(name, image));
    }

    /// The pools, with names that none of the `taken` ones has. They start with `name`, if there is one.
    pub fn finish(self, name: Option<&str>, taken: &[Pool]) -> Vec<Pool> {
        let mut pools = Vec::new();
        for Group { mut machine, members, images } in self.groups.into_values() {
            machine.facts.images = images.agreed();
            for members in by_size(members) {
                let mut typical = members.iter().min_by_key(|member| &member.name).cloned().unwrap_or_default();
                for member in &members {
                    resources::raise(&mut typical.allocatable, member.allocatable.clone());
                    resources::raise(&mut typical.capacity, member.capacity.clone());
                }
                let count = u32::try_from(members.len()).unwrap_or(u32::MAX);
                let name = name.map_or_else(|| pool_names::plain_name(&machine, &members), String::from);
                pools.push(Pool::new(name, count, machine.clone(), typical, members));
            }
        }
        pool_names::make_unique(&mut pools, taken);
        pools
    }
}

/// Machines of one type report sizes a little apart.
fn by_size(mut members: Vec<Member>) -> Vec<Vec<Member>> {
    let alike = |a: &Amounts, b: &Amounts| {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| (a - b).abs() * 20 <= *a.max(b))
    };
    members.sort_by(|a, b| a.allocatable.cmp(&b.allocatable));
    let mut sizes: Vec<Vec<Member>> = Vec::new();
    for member in members {
        let fits = |smallest: &Member| alike(&smallest.allocatable, &member.allocatable);
        match sizes.iter_mut().rfind(|size| size.first().is_some_and(fits)) {
            Some(size) => size.push(member),
            None => sizes.push(vec![member]),
        }
    }
    sizes
}
