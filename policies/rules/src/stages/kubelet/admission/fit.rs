//! The pod's requests against what the node has left.

use crate::base::prelude::*;
use crate::base::quantity::{self};
use crate::cluster::placement::room::{Shortage, request_field, shortages};
use crate::model::pod::Pod;
use crate::model::pod::resources::{self, Side};
use crate::model::versions::Change;
use crate::model::{Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static OUT_OF: Rule = Rule {
    id: "out-of-resource",
    source: Source::Kubelet,
    summary: "The node that the pod names has too little CPU, memory, storage, pod slots or devices left.",
    ..Rule::UNDESCRIBED
};

pub(crate) static NOT_ADVERTISED: Rule = Rule {
    id: "extended-resource-ignored",
    source: Source::Kubelet,
    summary: "The node that the pod names does not have an extended resource, so the pod starts without it.",
    ..Rule::UNDESCRIBED
};

pub(super) fn finding(shortage: &Shortage, pod: &Pod) -> Finding {
    let Shortage { resource, requested, used, capacity } = shortage;
    let message = format!(
        "Node didn't have enough resource: {resource}, requested: {requested}, used: {used}, capacity: {capacity}"
    );
    let fix = match resource.as_str() {
        "pods" => "Raise the kubelet's maxPods, or remove nodeName so that the scheduler finds room.".into(),
        _ => format!("Request less {resource}, or remove nodeName so that the scheduler finds room."),
    };
    OUT_OF.error(request_field(pod, resource), message).reason(format!("OutOf{resource}")).fix(fix)
}

pub(super) fn check(trial: &mut Trial) -> Vec<Shortage> {
    let (pod, node, of_containers) = (trial.pod, trial.node, &trial.pod.container_requests);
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
