//! Requests and limits as cgroup or job-object settings.

use serde_json::{Value, json};

use super::cri::int64;
use crate::base::prelude::*;
use crate::base::quantity::{self, Milli, whole};
use crate::cluster::Node;
use crate::model::pod::resources::{self, Qos, Side};
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Gate};
use crate::stages::kubelet::admission::managers::gets_exclusive_cpus;

const DEFAULT_PERIOD: i128 = 100_000;
const PAGE: i128 = 4096;
const GUARANTEED_SCORE: i128 = -997;

/// The settings that sandboxes and containers share.
fn linux(node: Node, cpu_request: Option<Milli>, cpu_limit: Milli, memory_limit: Milli, has_own_cpus: bool) -> Value {
    let shares = (cpu_request.unwrap_or(cpu_limit) * 1024 / 1000).clamp(2, 262_144);
    let mut settings =
        json!({"cpuShares": int64(shares), "memoryLimitInBytes": int64(whole(memory_limit)), "unified": {}});
    if node.config.cpu_cfs_quota != Some(false) {
        let custom =
            node.config.cpu_cfs_quota_period.given().filter(|_| node.kubelet.enables(Gate::CustomCPUCFSQuotaPeriod));
        let period = custom.and_then(microseconds).unwrap_or(DEFAULT_PERIOD);
        let quota = match cpu_limit {
            _ if has_own_cpus && node.kubelet.enables(Gate::DisableCPUQuotaWithExclusiveCPUs) => -1,
            0 => 0,
            limit => (limit * period / 1000).max(1000),
        };
        settings["cpuPeriod"] = int64(period);
        settings["cpuQuota"] = int64(quota);
    }
    let kills_one = node.config.single_process_oom_kill.on() && node.kubelet.has(Change::SingleProcessOomKill);
    if node.is_cgroup_v2() && !kills_one {
        settings["unified"]["memory.oom.group"] = "1".into();
    }
    settings
}

/// A period lies between a millisecond and a second, so it has one unit.
fn microseconds(duration: &str) -> Option<i128> {
    let units = [("us", 1), ("µs", 1), ("ms", 1000), ("s", 1_000_000)];
    let (number, unit) = units.into_iter().find_map(|(suffix, unit)| Some((duration.strip_suffix(suffix)?, unit)))?;
    Some(quantity::parse(number)? * unit / 1000).filter(|period| (1000..=1_000_000).contains(period))
}

pub(super) fn of_sandbox(pod: &Pod, node: Node) -> Value {
    let [requests, limits] = [Side::Requests, Side::Limits].map(|side| resources::total(pod, side, &node.kubelet));
    let limit = |name: &str| limits.get(name).copied().unwrap_or_default();
    let has_own_cpus = pod.containers().any(|slot| gets_exclusive_cpus(pod, slot, node));
    linux(node, requests.get("cpu").copied(), limit("cpu"), limit("memory"), has_own_cpus)
}

pub(super) fn of_overhead(pod: &Pod, node: Node) -> Value {
    let amount = |name| pod.spec.overhead.entry_of(name).map(quantity::milli).unwrap_or_default();
    if pod.spec.overhead.is_some() { linux(node, None, amount("cpu"), amount("memory"), false) } else { json!({}) }
}

/// The container's limit, or the pod's where that is missing or zero.
fn limit(pod: &Pod, slot: Slot, node: Node, name: &str) -> Milli {
    let own = Side::Limits.amount(&slot.resources, name).filter(|amount| *amount != 0);
    own.or_else(|| Side::Limits.amount(resources::pod_level(pod, &node.kubelet), name)).unwrap_or_default()
}

fn memory_request(slot: Slot) -> i128 {
    whole(Side::Requests.amount(&slot.resources, "memory").unwrap_or_default())
}

pub(super) fn of_linux_container(pod: &Pod, slot: Slot, node: Node) -> Value {
    let (cpu_request, memory_limit) = (Side::Requests.amount(&slot.resources, "cpu"), limit(pod, slot, node, "memory"));
    let mut settings =
        linux(node, cpu_request, limit(pod, slot, node, "cpu"), memory_limit, gets_exclusive_cpus(pod, slot, node));
    settings["oomScoreAdj"] = int64(oom_score(pod, slot, node));
    settings["hugepageLimits"] = huge_page_limits(pod, slot, node);
    match (node.facts.swap_controller != Some(false), node.is_cgroup_v2()) {
        (true, true) => settings["unified"]["memory.swap.max"] = swap_limit(pod, slot, node).to_string().into(),
        (true, false) => settings["memorySwapLimitInBytes"] = int64(whole(memory_limit)),
        (false, _) => {}
    }
    if node.is_cgroup_v2() && node.kubelet.enables(Gate::MemoryQoS) {
        for (file, bytes) in memory_protection(pod, slot, node) {
            settings["unified"][file] = bytes.to_string().into();
        }
    }
    settings
}

fn oom_score(pod: &Pod, slot: Slot, node: Node) -> i128 {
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

/// One entry for each page size that the host has.
fn huge_page_limits(pod: &Pod, slot: Slot, node: Node) -> Value {
    let size_of = |name: &str| quantity::parse(name.strip_prefix("hugepages-")?).map(whole);
    let of_pod = resources::pod_level(pod, &node.kubelet);
    let of_pod = if node.kubelet.has(Change::PodLevelHugePagesReachContainers) { of_pod } else { &None };
    let entry = |size: i128| {
        let limits = Side::Limits.of(&slot.resources).entries().chain(Side::Limits.of(of_pod).entries());
        let limit =
            limits.filter(|(name, _)| size_of(name) == Some(size)).map(|(_, amount)| quantity::milli(amount)).next();
        let page_size = quantity::spell(size * 1000).0.replace('i', "B");
        json!({"pageSize": page_size, "limit": int64(whole(limit.unwrap_or_default()))})
    };
    node.member.capacity.keys().filter_map(|name| size_of(name)).map(entry).collect()
}

fn swap_limit(pod: &Pod, slot: Slot, node: Node) -> i128 {
    let may_swap = node.config.memory_swap.swap_behavior == "LimitedSwap"
        && node.kubelet.enables(Gate::NodeSwap)
        && resources::qos(pod, &node.kubelet) == Qos::Burstable
        && !pod.is_critical()
        && Side::Requests.amount(&slot.resources, "memory") != Side::Limits.amount(&slot.resources, "memory");
    let (request, machine) = (memory_request(slot), whole(node.capacity("memory")));
    if may_swap && request <= machine { request * i128::from(node.facts.swap_bytes) / machine } else { 0 }
}

fn memory_protection(pod: &Pod, slot: Slot, node: Node) -> Vec<(&'static str, i128)> {
    let (request, limit) =
        (memory_request(slot), whole(Side::Limits.amount(&slot.resources, "memory").unwrap_or_default()));
    let mut files = if !node.kubelet.has(Change::MemoryReservationIsOptIn) {
        Vec::from_iter((request != 0).then_some(("memory.min", request)))
    } else if node.config.memory_reservation_policy == "TieredReservation" && request != 0 {
        vec![(if resources::qos(pod, &node.kubelet) == Qos::Guaranteed { "memory.min" } else { "memory.low" }, request)]
    } else {
        vec![("memory.min", 0), ("memory.low", 0)]
    };
    let default_factor = (!node.kubelet.has(Change::NoDefaultMemoryThrottling)).then_some(0.9);
    if let Some(factor) = node.config.memory_throttling_factor.or(default_factor).filter(|_| request != limit) {
        let ceiling = if limit == 0 {
            whole(node.allocatable("memory").unwrap_or_else(|| node.capacity("memory")))
        } else {
            limit
        };
        let high = (request as f64 + (ceiling - request) as f64 * factor) as i128 / PAGE * PAGE;
        files.extend((high > request).then_some(("memory.high", high)));
    }
    files
}

/// Windows takes a CPU limit as ten-thousandths of the whole machine, and has no use for requests.
pub(super) fn of_windows_container(slot: Slot, node: Node) -> Value {
    let limit = |name| Side::Limits.amount(&slot.resources, name).unwrap_or_default();
    let maximum =
        if limit("cpu") == 0 { 0 } else { (10 * limit("cpu") / whole(node.capacity("cpu"))).clamp(1, 10_000) };
    json!({"cpuMaximum": int64(maximum), "memoryLimitInBytes": int64(whole(limit("memory")))})
}
