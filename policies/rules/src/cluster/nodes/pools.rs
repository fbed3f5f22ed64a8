//! Groups like nodes into pools, so that time follows pools and not nodes.

use core::mem::take;

use serde_json::json;

use super::node::{Machine, Member};
use super::node_images::Union;
use super::pool::Pool;
use super::pool_names::{self, CAPACITY_LABEL, TYPE_LABEL, ZONE_LABEL};
use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::model::pod::resources;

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
        let group = self.groups.entry(likeness(&machine));
        let group = group.or_insert(Group { machine, members: vec![], images: Union::default() });
        group.members.push(member);
        images.into_iter().for_each(|(name, image)| group.images.add(name, image));
    }

    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// The pools, with names that start with `name` and that none of the `taken` ones has.
    pub fn finish(self, name: &str, taken: &[Pool]) -> Vec<Pool> {
        let mut pools = Vec::new();
        for Group { mut machine, members, images } in self.groups.into_values() {
            machine.facts.images = images.agreed();
            pools.append(&mut of_each_size(&machine, members, Some(name)));
        }
        make_unique(&mut pools, taken);
        pools
    }
}

/// What is the same for all machines of one pool. Their images must have been taken out.
pub(super) fn likeness(machine: &Machine) -> String {
    json!([machine.object, machine.config_is_known, machine.config, machine.facts]).to_string()
}

/// The pools of like machines. Without a `name`, their labels give one.
pub(super) fn of_each_size(machine: &Machine, members: Vec<Member>, name: Option<&str>) -> Vec<Pool> {
    let pool = |members: Vec<Member>| {
        let mut typical = members.iter().min_by_key(|member| &member.name).cloned().unwrap_or_default();
        for member in &members {
            for (most, own) in
                [(&mut typical.allocatable, &member.allocatable), (&mut typical.capacity, &member.capacity)]
            {
                if most != own {
                    resources::raise(most, own.clone());
                }
            }
        }
        let count = u32::try_from(members.len()).unwrap_or(u32::MAX);
        let name = name.map_or_else(|| pool_names::plain_name(machine, &members), String::from);
        Pool::new(name, count, machine.clone(), typical, members)
    };
    by_size(members).into_iter().map(pool).collect()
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

type Suffix<'a> = &'a dyn Fn(&Pool) -> Option<String>;

/// Tells namesakes apart by zone, then by kubelet version, type and price, and only then by a number.
pub(in crate::cluster) fn make_unique(pools: &mut [Pool], taken: &[Pool]) {
    let label = |key| move |pool: &Pool| pool.machine.object.metadata.labels.get(key).cloned();
    let version = |pool: &Pool| Some(pool.machine.kubelet.version.to_string());
    let suffixes: [Suffix; 4] = [&label(ZONE_LABEL), &version, &label(TYPE_LABEL), &label(CAPACITY_LABEL)];
    for suffix_of in suffixes {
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
