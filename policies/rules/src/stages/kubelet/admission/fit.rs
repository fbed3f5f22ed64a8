//! The pod's requests against what the node has left.

use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts};
use crate::cluster::Node;
use crate::cluster::placement::room::{Shortage, request_field, shortages};
use crate::model::pod::resources::{self, Side};
use crate::model::pod::{Pod, StoredPod};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static OUT_OF: Rule = Rule {
    id: "out-of-resource",
    source: Source::Kubelet,
    summary: "The node that the pod names has too little CPU, memory, storage, pod slots or devices left.",
    help: "
        A pod with `nodeName` skips the scheduler, so the kubelet checks that its requests fit beside those of the pods
        that are there. If they do not, the pod fails with a reason such as OutOfcpu, where a scheduled pod would wait.
        Request less, or use node affinity in place of `nodeName`.
    ",
    example: Example::pod(
        "
        nodeName: n1
        containers:
          - name: app
            image: app
            resources: {requests: {cpu: '8'}}  # wrong
            resources: {requests: {cpu: '2'}}  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: generalFilter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static NOT_ADVERTISED: Rule = Rule {
    id: "extended-resource-ignored",
    source: Source::Kubelet,
    summary: "The node that the pod names does not have an extended resource, so the pod starts without it.",
    help: "
        The kubelet passes over a request for an extended resource that its node does not list at all. A pod with
        `nodeName` therefore starts there without its GPU or other device, and no event says so. Remove `nodeName`, so
        that the scheduler finds a node that has it.
    ",
    example: Example::pod(
        "
        nodeName: n1
        containers:
          - name: app
            image: app
            resources: {limits: {example.com/gpu: '1'}}  # wrong
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        status: {allocatable: {cpu: '4', memory: 8Gi, pods: '110'}}
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: removeMissingExtendedResources"),
    denial: Denial::Never,
    warning: Warning::Always,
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

pub(super) fn check(sync: &mut PodSync) -> Vec<Shortage> {
    let (pod, node) = (sync.pod, sync.node);
    let requests = without_missing_extended_resources(pod, node);
    let is_claimed = pod.status.extended_resource_claim_status.is_some();
    for (name, amount) in &pod.container_requests {
        if *amount > 0 && !requests.contains_key(name) && !is_claimed {
            let message = format!("the node does not have {name}, and its kubelet ignores the request");
            let finding = NOT_ADVERTISED.warning(request_field(pod, name), message);
            let finding = finding.consequence("The pod starts without the device.");
            sync.add(finding.fix("Remove nodeName, or name a node that has it."));
        }
    }
    shortages(&resources::footprint(requests, pod, &node.kubelet), node, &sync.residents)
}

fn without_missing_extended_resources(pod: &StoredPod, node: Node) -> Amounts {
    let sizes = &node.member.allocatable;
    let is_missing = |name: &str| resources::is_extended(name) && !sizes.is_empty() && !sizes.contains_key(name);
    if !pod.container_requests.keys().any(|name| is_missing(name)) {
        return pod.container_requests.clone();
    }
    let strips_init = node.kubelet.has(VersionChange::InitExtendedResourcesStripped);
    resources::peak(pod, |container| {
        let mut own = quantity::amounts(Side::Requests.of(&container.resources));
        if strips_init || !container.is_init {
            own.retain(|name, _| !is_missing(name));
        }
        own
    })
}
