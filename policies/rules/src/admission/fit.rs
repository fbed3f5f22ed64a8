//! The pod's requests against what the node has left.

use crate::cluster::Node;
use crate::cluster::residents::Resident;
use crate::json;
use crate::pod::Pod;
use crate::pod::resources::{self, Side};
use crate::prelude::*;
use crate::quantity::{self, Amounts, counted};
use crate::report::{Finding, Rule, source};
use crate::trial::Trial;
use crate::versions::Change;

pub(crate) const OUT_OF: Rule = Rule {
    id: "out-of-resource",
    source: source::KUBELET,
    summary: "The node that the pod names has too little CPU, memory, storage, pod slots or devices left.",
};

pub(crate) const NOT_ADVERTISED: Rule = Rule {
    id: "extended-resource-ignored",
    source: source::KUBELET,
    summary: "The node that the pod names does not have an extended resource, so the pod starts without it.",
};

/// Amounts are in the kubelet's units.
pub(crate) struct Shortage {
    pub resource: String,
    pub requested: i128,
    pub used: i128,
    pub capacity: i128,
}

impl Shortage {
    pub(super) fn finding(&self, pod: &Pod) -> Finding {
        let Self { resource, requested, used, capacity } = self;
        let message = format!(
            "Node didn't have enough resource: {resource}, requested: {requested}, used: {used}, capacity: {capacity}"
        );
        let fix = match resource.as_str() {
            "pods" => "Raise the kubelet's maxPods, or remove nodeName so that the scheduler finds room.".into(),
            _ => format!("Request less {resource}, or remove nodeName so that the scheduler finds room."),
        };
        OUT_OF.error(request_field(pod, resource), message).reason(format!("OutOf{resource}")).fix(fix)
    }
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

pub(super) fn check(trial: &mut Trial, of_containers: &Amounts) -> Vec<Shortage> {
    let (pod, node) = (trial.pod, trial.node);
    let sizes = &node.member.allocatable;
    let is_absent = |name: &str| resources::is_extended(name) && !sizes.is_empty() && !sizes.contains_key(name);
    let mut requests = of_containers.clone();
    if requests.keys().any(|name| is_absent(name)) {
        let strips_init = node.kubelet.has(Change::InitExtendedResourcesStripped);
        requests = resources::peak(pod, |slot| {
            let mut own = quantity::amounts(Side::Requests.of(&slot.resources));
            own.retain(|name, _| !is_absent(name) || (slot.is_init && !strips_init));
            own
        });
        let is_claimed = pod.status.extended_resource_claim_status.is_some();
        for (name, _) in
            of_containers.iter().filter(|(name, amount)| **amount > 0 && !requests.contains_key(*name) && !is_claimed)
        {
            let message = format!("the node does not have {name}, and its kubelet ignores the request");
            let finding = NOT_ADVERTISED
                .warning(request_field(pod, name), message)
                .consequence("The pod starts without the device.");
            trial.add(finding.fix("Remove nodeName, or name a node that has it."));
        }
    }
    shortages(&resources::footprint(requests, pod, &node.kubelet), node, &trial.residents)
}
