//! Groups like nodes into pools, so that time follows pools and not nodes.

use alloc::rc::Rc;
use core::mem::take;

use serde_json::json;

use super::kinds::Image;
use super::node::{Machine, Member, Node};
use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::model::pod::resources;

/// Labels by which providers and installers name their own pools.
const POOL_LABELS: &[&str] = &[
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "karpenter.sh/nodepool",
    "kops.k8s.io/instancegroup",
    "doks.digitalocean.com/node-pool",
];

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub name: String,
    pub count: u32,
    pub machine: Machine,
    /// A node as the scheduler could find it: as large as the largest member, empty and well.
    pub typical: Member,
    /// Sorted by name. A pool that was written by hand may name fewer than it counts.
    pub members: Rc<[Member]>,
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
        Self { name, count, machine, typical, members: members.into() }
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
pub(super) struct Grouper {
    groups: BTreeMap<String, Group>,
}

struct Group {
    machine: Machine,
    members: Vec<Member>,
    /// `None` where members disagree on an image's user, which leaves it unknown.
    images: BTreeMap<String, Option<Image>>,
}

impl Grouper {
    pub fn add(&mut self, mut machine: Machine, member: Member) {
        let images = take(&mut machine.facts.images);
        let likeness = json!([machine.object, machine.config_is_known, machine.config, machine.facts]).to_string();
        let group = self.groups.entry(likeness).or_insert(Group { machine, members: vec![], images: BTreeMap::new() });
        group.members.push(member);
        for (name, image) in images {
            let user = (image.uid, image.username.clone());
            let known = group.images.entry(name).or_insert(Some(image));
            known.take_if(|known| (known.uid, &known.username) != (user.0, &user.1));
        }
    }

    /// The pools, with names that none of the `taken` ones has. They start with `name`, if there is one.
    pub fn finish(self, name: Option<&str>, taken: &[Pool]) -> Vec<Pool> {
        let mut pools = Vec::new();
        for Group { mut machine, members, images } in self.groups.into_values() {
            machine.facts.images = images.into_iter().filter_map(|(name, image)| Some((name, image?))).collect();
            for members in by_size(members) {
                let mut typical = members.iter().min_by_key(|member| &member.name).cloned().unwrap_or_default();
                for member in &members {
                    resources::raise(&mut typical.allocatable, member.allocatable.clone());
                    resources::raise(&mut typical.capacity, member.capacity.clone());
                }
                let count = u32::try_from(members.len()).unwrap_or(u32::MAX);
                let name = name.map_or_else(|| plain_name(&machine, &members), String::from);
                pools.push(Pool::new(name, count, machine.clone(), typical, members));
            }
        }
        make_names_unique(&mut pools, taken);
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

fn plain_name(machine: &Machine, members: &[Member]) -> String {
    let labels = &machine.object.metadata.labels;
    if let Some(name) = POOL_LABELS.iter().find_map(|key| labels.get(*key)) {
        return name.clone();
    }
    if let [only] = members {
        return only.name.clone();
    }
    let role = labels.keys().find_map(|key| key.strip_prefix("node-role.kubernetes.io/"));
    let kind = ["node.kubernetes.io/instance-type", "kubernetes.io/arch"].iter().find_map(|key| labels.get(*key));
    let parts = [role, Some(machine.os.name()), kind.map(String::as_str)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("-")
}

/// Namesakes are told apart by zone, then by kubelet version, and only then by a number.
fn make_names_unique(pools: &mut [Pool], taken: &[Pool]) {
    let zone = |pool: &Pool| pool.machine.object.metadata.labels.get("topology.kubernetes.io/zone").cloned();
    let version = |pool: &Pool| Some(pool.machine.kubelet.version.to_string());
    for suffix_of in [&zone as &dyn Fn(&Pool) -> Option<String>, &version] {
        let mut suffixes: BTreeMap<String, BTreeSet<Option<String>>> = BTreeMap::new();
        for pool in pools.iter() {
            suffixes.entry(pool.name.clone()).or_default().insert(suffix_of(pool));
        }
        suffixes.retain(|_, distinct| distinct.len() > 1);
        for pool in pools.iter_mut().filter(|pool| suffixes.contains_key(&pool.name)) {
            pool.name = suffix_of(pool).map_or_else(|| pool.name.clone(), |suffix| format!("{}-{suffix}", pool.name));
        }
    }
    let mut used: BTreeSet<String> = taken.iter().map(|pool| pool.name.clone()).collect();
    for pool in pools {
        let plain = pool.name.clone();
        let mut number = 1;
        while !used.insert(pool.name.clone()) {
            number += 1;
            pool.name = format!("{plain}-{number}");
        }
    }
}
