//! What follows from a container's memory request: its OOM score, its swap, and with MemoryQoS its cgroup v2 files.

use crate::base::prelude::*;
use crate::base::quantity::{self, ceil_units};
use crate::cluster::{DEFAULT_THROTTLING_FACTOR, Node};
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, VersionChange};

const PAGE: i128 = 4096;
const GUARANTEED_SCORE: i128 = -997;

fn memory_request(container: ContainerRef) -> i128 {
    ceil_units(Side::Requests.amount(&container.resources, "memory").unwrap_or_default())
}

pub(super) fn oom_score(pod: &Pod, container: ContainerRef, node: Node) -> i128 {
    match resources::qos(pod, &node.kubelet) {
        _ if pod.is_node_critical() => return GUARANTEED_SCORE,
        Qos::Guaranteed => return GUARANTEED_SCORE,
        Qos::BestEffort => return 1000,
        Qos::Burstable => {}
    }
    // What the pod requests beyond its containers is shared out evenly.
    let of_pod =
        Side::Requests.amount(resources::pod_level(pod, &node.kubelet), "memory").filter(|amount| *amount != 0);
    let share = of_pod.map_or(0, |of_pod| {
        let of_containers = resources::of_containers(pod, Side::Requests).get("memory").copied().unwrap_or_default();
        (ceil_units(of_pod) - ceil_units(of_containers)) / pod.containers().count() as i128
    });
    let smallest = pod.regular_containers().map(memory_request).min().unwrap_or_default();
    let floor =
        if container.is_sidecar() && node.kubelet.has(VersionChange::SidecarOomScoreCapped) { smallest } else { 0 };
    (1000 - 1000 * (memory_request(container).max(floor) + share) / ceil_units(node.capacity("memory"))).clamp(3, 999)
}

pub(super) fn swap_limit(pod: &Pod, container: ContainerRef, node: Node) -> i128 {
    let may_swap = node.config.memory_swap.swap_behavior == "LimitedSwap"
        && node.kubelet.enables(Gate::NodeSwap)
        && resources::qos(pod, &node.kubelet) == Qos::Burstable
        && !(pod.is_critical() && node.kubelet.has(VersionChange::CriticalPodsDoNotSwap))
        && Side::Requests.amount(&container.resources, "memory") != Side::Limits.amount(&container.resources, "memory");
    let (request, machine) = (memory_request(container), ceil_units(node.capacity("memory")));
    if may_swap && request <= machine { request * i128::from(node.facts.swap_bytes) / machine } else { 0 }
}

/// The files that keep the container's request from being reclaimed.
pub(super) fn protection(pod: &Pod, container: ContainerRef, node: Node) -> Vec<(&'static str, i128)> {
    let request = memory_request(container);
    if !node.kubelet.has(VersionChange::MemoryReservationIsOptIn) {
        return if request == 0 { Vec::new() } else { vec![("memory.min", request)] };
    }
    if node.config.memory_reservation_policy != "TieredReservation" || request == 0 {
        return vec![("memory.min", 0), ("memory.low", 0)];
    }
    let is_guaranteed = resources::qos(pod, &node.kubelet) == Qos::Guaranteed;
    vec![(if is_guaranteed { "memory.min" } else { "memory.low" }, request)]
}

/// The container's `memory.high`, above which the kernel throttles it.
pub(super) fn throttle(container: ContainerRef, node: Node) -> Option<i128> {
    let factor = match node.config.memory_throttling_factor {
        Some(factor) => factor,
        None if node.kubelet.has(VersionChange::NoDefaultMemoryThrottling) => return None,
        None => DEFAULT_THROTTLING_FACTOR,
    };
    let request = memory_request(container);
    let limit = ceil_units(Side::Limits.amount(&container.resources, "memory").unwrap_or_default());
    if request == limit && !(limit == 0 && node.kubelet.has(VersionChange::BestEffortIsThrottled)) {
        return None;
    }
    let ceiling = if limit == 0 { unreserved(node) } else { limit };
    let high = (request as f64 + (ceiling - request) as f64 * factor) as i128 / PAGE * PAGE;
    (high > request).then_some(high)
}

/// More than the Node's allocatable memory, which also leaves out huge pages and the eviction threshold.
fn unreserved(node: Node) -> i128 {
    let capacity = node.capacity("memory");
    // Without a capacity, the allocatable amount stands in, and has no reservations to lose.
    if !node.member.capacity.contains_key("memory") {
        return ceil_units(capacity);
    }
    let reservations = [&node.config.kube_reserved, &node.config.system_reserved];
    ceil_units(
        capacity - reservations.iter().filter_map(|list| list.entry_of("memory")).map(quantity::milli).sum::<i128>(),
    )
}
