//! A pool: nodes that are alike in all that rules read.

use alloc::rc::Rc;
use core::cell::OnceCell;

use super::choices::Choices;
use super::node::{Machine, Member, Node};
use super::own_values::OwnValues;
use super::{pool_names, providers};
use crate::base::prelude::*;
use crate::cluster::HOSTNAME_LABEL;
use crate::model::pod::{ARCH_LABEL, OS_LABEL};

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
    /// The pool's nodes, sorted by name. A pool that was written by hand may name fewer than it counts.
    pub members: Rc<[Member]>,
    /// The labels that members have of their own.
    pub own_keys: BTreeSet<String>,
    own_values: Rc<OnceCell<OwnValues>>,
    /// What it shares with the pools whose kubelets and runtimes are like its own.
    pub(super) class: Option<usize>,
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
            own_values: Rc::default(),
            class: None,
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

    /// The pool as it might be, where its description leaves that open.
    ///
    /// A sketch may have any value of the labels that every node gets and that it leaves out. If it states no label of
    /// its own at all, that goes for the `wanted` ones too. Karpenter may know more labels and resources than podfate.
    pub fn with_open_labels<'a>(&self, wanted: impl Iterator<Item = &'a str>) -> Option<Self> {
        let choices = match &self.machine.choices {
            Some(choices) => choices.widened(wanted),
            None if self.is_a_sketch => {
                let is_bare =
                    self.machine.object.metadata.labels.keys().all(|key| key == OS_LABEL || key == ARCH_LABEL);
                Choices { bounds: wanted.filter(|_| is_bare).map(providers::exists).collect(), ..Choices::default() }
            }
            None => return None,
        };
        Some(Self { machine: Machine { choices: Some(choices), ..self.machine.clone() }, ..self.clone() })
    }

    pub fn typical_node(&self) -> Node<'_> {
        Node { machine: &self.machine, member: &self.typical }
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.members.iter().map(|member| Node { machine: &self.machine, member })
    }

    /// The nodes that a pod can tell apart if it compares labels with only the `named` values.
    pub fn distinct_nodes(&self, named: &BTreeSet<&str>) -> impl Iterator<Item = Node<'_>> {
        let index = self.own_values.get_or_init(|| OwnValues::of(&self.members));
        index.distinct(&self.members, named).map(|member| Node { machine: &self.machine, member })
    }

    pub fn node(&self, name: &str) -> Option<Node<'_>> {
        let index = self.members.binary_search_by(|member| member.name.as_str().cmp(name)).ok()?;
        Some(Node { machine: &self.machine, member: self.members.get(index)? })
    }
}
