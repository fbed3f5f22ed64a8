//! What follows from a container's memory request: its OOM score, its swap, and with MemoryQoS its cgroup v2 files.

use crate::base::prelude::*;
use crate::base::quantity::{self, whole};
use crate::cluster::{DEFAULT_THROTTLING_FACTOR, Node};
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Gate};

const PAGE: i128 = 4096;
const GUARANTEED_SCORE: i128 = -997;

fn memory_request(slot: Slot) -> i128 {
    whole(Side::Requests.amount(&slot.resources, "memory").unwrap_or_default())
}

pub(super) fn oom_score(pod: &Pod, slot: Slot, node: Node) -> i128 {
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
        (whole(of_pod) - whole(of_containers)) / pod.containers().count() as i128
    });
    let smallest = pod.regular_containers().map(memory_request).min().unwrap_or_default();
    let floor = if slot.is_sidecar() && node.kubelet.has(Change::SidecarOomScoreCapped) { smallest } else { 0 };
    (1000 - 1000 * (memory_request(slot).max(floor) + share) / whole(node.capacity("memory"))).clamp(3, 999)
}

pub(super) fn swap_limit(pod: &Pod, slot: Slot, node: Node) -> i128 {
    let may_swap = node.config.memory_swap.swap_behavior == "LimitedSwap"
        && node.kubelet.enables(Gate::NodeSwap)
        && resources::qos(pod, &node.kubelet) == Qos::Burstable
        && !(pod.is_critical() && node.kubelet.has(Change::CriticalPodsDoNotSwap))
        && Side::Requests.amount(&slot.resources, "memory") != Side::Limits.amount(&slot.resources, "memory");
    let (request, machine) = (memory_request(slot), whole(node.capacity("memory")));
    if may_swap && request <= machine { request * i128::from(node.facts.swap_bytes) / machine } else { 0 }
}

/// The files that keep the container's request from being reclaimed.
pub(super) fn protection(pod: &Pod, slot: Slot, node: Node) -> Vec<(&'static str, i128)> {
    let request = memory_request(slot);
    if !node.kubelet.has(Change::MemoryReservationIsOptIn) {
        return if request == 0 { Vec::new() } else { vec![("memory.min", request)] };
    }
    if node.config.memory_reservation_policy != "TieredReservation" || request == 0 {
        return vec![("memory.min", 0), ("memory.low", 0)];
    }
    let is_guaranteed = resources::qos(pod, &node.kubelet) == Qos::Guaranteed;
    vec![(if is_guaranteed { "memory.min" } else { "memory.low" }, request)]
}

/// `memory.high`, above which the kernel throttles the container.
pub(super) fn throttle(slot: Slot, node: Node) -> Option<i128> {
    let factor = match node.config.memory_throttling_factor {
        Some(factor) => factor,
        None if node.kubelet.has(Change::NoDefaultMemoryThrottling) => return None,
        None => DEFAULT_THROTTLING_FACTOR,
    };
    let request = memory_request(slot);
    let limit = whole(Side::Limits.amount(&slot.resources, "memory").unwrap_or_default());
    if request == limit && !(limit == 0 && node.kubelet.has(Change::BestEffortIsThrottled)) {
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
        return whole(capacity);
    }
    let reservations = [&node.config.kube_reserved, &node.config.system_reserved];
    whole(capacity - reservations.iter().filter_map(|list| list.entry_of("memory")).map(quantity::milli).sum::<i128>())
}
