//! A pod's requests against what a node has left.

use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli, counted};
use crate::cluster::nodes::residents::Resident;
use crate::cluster::{Node, Pool};
use crate::model::pod::Pod;
use crate::model::pod::resources::Side;

/// A resource of which a node has too little. Amounts are in the kubelet's units.
pub(crate) struct Shortage {
    pub resource: String,
    pub requested: i128,
    pub used: i128,
    pub capacity: i128,
}

/// The least that a node of any pool has of the resources that most pods ask for. They then need not try each pool.
#[derive(Clone, Debug)]
pub(crate) struct SmallestNode(Amounts);

impl SmallestNode {
    pub fn of(pools: &[Pool]) -> Self {
        let least = |name: &str| pools.iter().filter_map(|pool| pool.typical_node().allocatable(name)).min();
        Self(FIRST.into_iter().chain(["pods"]).map(|name| (name.into(), least(name).unwrap_or(Milli::MAX))).collect())
    }

    pub fn holds(&self, requests: &Amounts) -> bool {
        let mut wanted = requests.iter().map(|(name, amount)| (name.as_str(), *amount)).chain([ONE_POD]);
        wanted.all(|(name, amount)| self.0.get(name).is_some_and(|size| amount <= *size))
    }
}

const ONE_POD: (&str, Milli) = ("pods", 1000);
const FIRST: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];

/// Where the largest request for `resource` stands.
pub(crate) fn request_field(pod: &Pod, resource: &str) -> FieldPath {
    if Side::Requests.amount(&pod.spec.resources, resource).is_some() {
        return path!(spec).join(written_at(&pod.spec.resources, resource));
    }
    let requests = pod
        .containers()
        .filter_map(|container| Some((Side::Requests.amount(&container.resources, resource)?, container)));
    match requests.min_by_key(|(amount, _)| -amount) {
        Some((_, container)) => container.path().join(written_at(&container.resources, resource)),
        None => path!(spec.nodeName),
    }
}

/// A request that equals its limit may only have been copied from it.
fn written_at(block: &Option<v1::ResourceRequirements>, resource: &str) -> FieldPath {
    let is_limit = Side::Limits.of(block).entry_of(resource) == Side::Requests.of(block).entry_of(resource);
    if is_limit { path!(resources.limits[resource]) } else { path!(resources.requests[resource]) }
}

/// What `requests` lack on `node` beside `residents`, in the order in which the kubelet reports them.
pub(crate) fn shortages(requests: &Amounts, node: Node, residents: &[&Resident]) -> Vec<Shortage> {
    let first = FIRST.into_iter().filter_map(|name| Some((name, *requests.get(name)?)));
    let others =
        requests.iter().map(|(name, amount)| (name.as_str(), *amount)).filter(|(name, _)| !FIRST.contains(name));
    let wanted = [ONE_POD].into_iter().chain(first).chain(others);
    wanted.filter_map(|(resource, amount)| shortage(resource, amount, node, residents)).collect()
}

fn shortage(resource: &str, amount: Milli, node: Node, residents: &[&Resident]) -> Option<Shortage> {
    let held = |resident: &&Resident| match resource {
        "pods" => 1,
        _ => counted(resource, resident.requests.get(resource).copied().unwrap_or_default()),
    };
    let allocatable = node.allocatable(resource).filter(|size| amount > *size || !residents.is_empty())?;
    let (requested, capacity) = (counted(resource, amount), counted(resource, allocatable));
    let used = residents.iter().map(held).sum();
    let fits = requested <= 0 || requested <= capacity - used;
    if fits { None } else { Some(Shortage { resource: resource.into(), requested, used, capacity }) }
}
