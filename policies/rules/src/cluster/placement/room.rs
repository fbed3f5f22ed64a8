//! A pod's requests against what a node has left.

use crate::base::json;
use crate::base::prelude::*;
use crate::base::quantity::{Amounts, counted};
use crate::cluster::Node;
use crate::cluster::residents::Resident;
use crate::model::pod::Pod;
use crate::model::pod::resources::Side;

/// Amounts are in the kubelet's units.
pub(crate) struct Shortage {
    pub resource: String,
    pub requested: i128,
    pub used: i128,
    pub capacity: i128,
}

/// Where the largest request for `resource` stands.
pub(crate) fn request_field(pod: &Pod, resource: &str) -> String {
    // A request that equals its limit may only have been copied from it.
    let within = |block: &Option<v1::ResourceRequirements>, at: &str| {
        let is_limit = Side::Limits.of(block).entry_of(resource) == Side::Requests.of(block).entry_of(resource);
        json::child(&format!("{at}.{}", if is_limit { "limits" } else { "requests" }), resource)
    };
    if Side::Requests.amount(&pod.spec.resources, resource).is_some() {
        return within(&pod.spec.resources, "spec.resources");
    }
    let requests = pod.containers().filter_map(|slot| Some((Side::Requests.amount(&slot.resources, resource)?, slot)));
    let largest = requests.min_by_key(|(amount, _)| -amount);
    largest.map_or_else(|| "spec.nodeName".into(), |(_, slot)| within(&slot.resources, &slot.field("resources")))
}

/// What `requests` lack on `node` beside `residents`, in the order in which the kubelet reports them.
pub(crate) fn shortages(requests: &Amounts, node: Node, residents: &[&Resident]) -> Vec<Shortage> {
    const FIRST: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
    let first = FIRST.into_iter().filter_map(|name| Some((name, *requests.get(name)?)));
    let others =
        requests.iter().map(|(name, amount)| (name.as_str(), *amount)).filter(|(name, _)| !FIRST.contains(name));
    let shortage = |(resource, amount): (&str, i128)| {
        let held = |resident: &&Resident| match resource {
            "pods" => 1,
            _ => counted(resource, resident.requests.get(resource).copied().unwrap_or_default()),
        };
        let (requested, capacity) = (counted(resource, amount), counted(resource, node.allocatable(resource)?));
        let used = residents.iter().map(held).sum();
        (requested > 0 && requested > capacity - used).then(|| Shortage {
            resource: resource.into(),
            requested,
            used,
            capacity,
        })
    };
    [("pods", 1000)].into_iter().chain(first).chain(others).filter_map(shortage).collect()
}
