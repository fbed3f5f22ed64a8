//! Requests and limits as cgroup or job-object settings.

use serde_json::{Value, json};

use super::cri::int64;
use super::memory;
use crate::base::prelude::*;
use crate::base::quantity::{self, Milli, ceil_units};
use crate::cluster::Node;
use crate::model::pod::resources::{self, Side};
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{Gate, VersionChange};
use crate::stages::kubelet::admission::managers::gets_exclusive_cpus;
use crate::stages::kubelet::cpu;

/// A LinuxContainerResources. Zero means unset.
#[derive(Default)]
struct Linux {
    cpu_shares: i128,
    cpu_period: i128,
    cpu_quota: i128,
    memory_limit: i128,
    memory_and_swap_limit: i128,
    oom_score: i128,
    huge_page_limits: Vec<Value>,
    /// Files of cgroup v2.
    unified: BTreeMap<&'static str, String>,
}

impl From<Linux> for Value {
    fn from(linux: Linux) -> Self {
        json!({
            "cpuShares": int64(linux.cpu_shares),
            "cpuPeriod": int64(linux.cpu_period),
            "cpuQuota": int64(linux.cpu_quota),
            "memoryLimitInBytes": int64(linux.memory_limit),
            "memorySwapLimitInBytes": int64(linux.memory_and_swap_limit),
            "oomScoreAdj": int64(linux.oom_score),
            "hugepageLimits": linux.huge_page_limits,
            "unified": linux.unified,
        })
    }
}

/// The settings that sandboxes and containers share.
fn linux(node: Node, cpu_request: Option<Milli>, cpu_limit: Milli, memory_limit: Milli, has_own_cpus: bool) -> Linux {
    let cpu_shares = cpu::shares(cpu_request.unwrap_or(cpu_limit));
    let mut settings = Linux { cpu_shares, memory_limit: ceil_units(memory_limit), ..Linux::default() };
    if node.config.cpu_cfs_quota != Some(false) {
        settings.cpu_period = cpu::period(node);
        settings.cpu_quota = match cpu_limit {
            _ if has_own_cpus && node.kubelet.enables(Gate::DisableCPUQuotaWithExclusiveCPUs) => -1,
            0 => 0,
            limit => cpu::quota(limit, settings.cpu_period),
        };
    }
    let kills_one = node.config.single_process_oom_kill.on() && node.kubelet.has(VersionChange::SingleProcessOomKill);
    if node.is_cgroup_v2() && !kills_one {
        settings.unified.insert("memory.oom.group", "1".into());
    }
    settings
}

pub(super) fn of_sandbox(pod: &Pod, node: Node) -> Value {
    let [requests, limits] = [Side::Requests, Side::Limits].map(|side| resources::total(pod, side, &node.kubelet));
    let limit = |name: &str| limits.get(name).copied().unwrap_or_default();
    let has_own_cpus = pod.containers().any(|container| gets_exclusive_cpus(pod, container, node));
    linux(node, requests.get("cpu").copied(), limit("cpu"), limit("memory"), has_own_cpus).into()
}

pub(super) fn of_overhead(pod: &Pod, node: Node) -> Value {
    let amount = |name| pod.spec.overhead.entry_of(name).map(quantity::milli).unwrap_or_default();
    if pod.spec.overhead.is_some() {
        linux(node, None, amount("cpu"), amount("memory"), false).into()
    } else {
        json!({})
    }
}

/// The container's limit, or the pod's where that is missing or zero.
fn limit(pod: &Pod, container: ContainerRef, node: Node, name: &str) -> Milli {
    let own = Side::Limits.amount(&container.resources, name).filter(|amount| *amount != 0);
    own.or_else(|| Side::Limits.amount(resources::pod_level(pod, &node.kubelet), name)).unwrap_or_default()
}

pub(super) fn of_linux_container(pod: &Pod, container: ContainerRef, node: Node) -> Value {
    let (cpu_request, memory_limit) =
        (Side::Requests.amount(&container.resources, "cpu"), limit(pod, container, node, "memory"));
    let mut settings = linux(
        node,
        cpu_request,
        limit(pod, container, node, "cpu"),
        memory_limit,
        gets_exclusive_cpus(pod, container, node),
    );
    settings.oom_score = memory::oom_score(pod, container, node);
    settings.huge_page_limits = huge_page_limits(pod, container, node);
    if node.facts.swap_controller != Some(false) {
        if node.is_cgroup_v2() {
            settings.unified.insert("memory.swap.max", memory::swap_limit(pod, container, node).to_string());
        } else {
            settings.memory_and_swap_limit = settings.memory_limit;
        }
    }
    if node.is_cgroup_v2() && node.kubelet.enables(Gate::MemoryQoS) {
        let mut files = memory::protection(pod, container, node);
        files.extend(memory::throttle(container, node).map(|bytes| ("memory.high", bytes)));
        settings.unified.extend(files.into_iter().map(|(file, bytes)| (file, bytes.to_string())));
    }
    settings.into()
}

/// One entry for each page size that the host has.
fn huge_page_limits(pod: &Pod, container: ContainerRef, node: Node) -> Vec<Value> {
    let size_of = |name: &str| quantity::parse(name.strip_prefix("hugepages-")?).map(ceil_units);
    let of_pod = resources::pod_level(pod, &node.kubelet);
    let of_pod = if node.kubelet.has(VersionChange::PodLevelHugePagesReachContainers) { of_pod } else { &None };
    let entry = |size: i128| {
        let limits = Side::Limits.of(&container.resources).entries().chain(Side::Limits.of(of_pod).entries());
        let limit =
            limits.filter(|(name, _)| size_of(name) == Some(size)).map(|(_, amount)| quantity::milli(amount)).next();
        let page_size = quantity::spell(size * 1000).0.replace('i', "B");
        json!({"pageSize": page_size, "limit": int64(ceil_units(limit.unwrap_or_default()))})
    };
    node.member.capacity.keys().filter_map(|name| size_of(name)).map(entry).collect()
}

/// A Windows container's resources.
///
/// Windows takes a CPU limit as ten-thousandths of the whole machine, and has no use for requests.
pub(super) fn of_windows_container(container: ContainerRef, node: Node) -> Value {
    let limit = |name| Side::Limits.amount(&container.resources, name).unwrap_or_default();
    let maximum =
        if limit("cpu") == 0 { 0 } else { (10 * limit("cpu") / ceil_units(node.capacity("cpu"))).clamp(1, 10_000) };
    json!({"cpuMaximum": int64(maximum), "memoryLimitInBytes": int64(ceil_units(limit("memory")))})
}
