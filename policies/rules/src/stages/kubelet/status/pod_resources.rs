//! The pod's own `resources` and `allocatedResources`. A running pod's are read back from its cgroup.

use super::inputs::SyncInputs;
use super::resources::{LEAST_CPU_LIMIT, LEAST_CPU_REQUEST, pod_limits};
use super::view::RUNNING;
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, Milli, Quantity};
use crate::model::pod::resources::{self, Side};
use crate::model::versions::Gate;
use crate::stages::kubelet::cpu;

const PAGE_BYTES: i128 = 4096;

type Quantities = BTreeMap<String, Quantity>;

/// What the kubelet reads from the pod's cgroup. `None` stands for no limit, or for no cgroup.
#[derive(Default)]
struct Cgroup {
    cpu_request: Option<Milli>,
    cpu_limit: Option<Milli>,
    memory_limit: Option<Milli>,
}

/// Fills in both fields of `new`. `seen` is the API's status, and `old` the kubelet's own last one.
pub(super) fn apply(inputs: &SyncInputs, seen: &v1::PodStatus, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    if !inputs.enables(Gate::InPlacePodLevelResourcesVerticalScaling) {
        return;
    }
    let pod = inputs.pod;
    let requested = resources::footprint(resources::of_containers(pod, Side::Requests), pod, &inputs.node.kubelet);
    let limited = pod_limits(inputs);
    let allocated = spelt(inputs, Side::Requests, &requested);
    let (requests, limits) = if seen.phase.text() == RUNNING {
        let last = if old.phase.text() == RUNNING { &old.resources } else { &None };
        in_force(inputs, &cgroup(inputs, &requested, &limited), &allocated, last)
    } else {
        (allocated.clone(), spelt(inputs, Side::Limits, &limited))
    };
    let listed = |list: Quantities| (!list.is_empty()).then_some(list);
    new.allocated_resources = listed(allocated);
    new.resources = Some(v1::ResourceRequirements { requests: listed(requests), limits: listed(limits), claims: None });
}

/// Writes each total in the style of the quantities that it was added up from.
fn spelt(inputs: &SyncInputs, side: Side, totals: &Amounts) -> Quantities {
    let plain = Quantity::default();
    let spell = |(name, total): (&String, &Milli)| {
        let style = resources::style_of(inputs.pod, side, name, *total).unwrap_or(&plain);
        (name.clone(), Quantity(quantity::spell_like(*total, style)))
    };
    totals.iter().map(spell).collect()
}

/// The requests and limits of a running pod: its own, under what the cgroup or else the `last` status says.
fn in_force(
    inputs: &SyncInputs,
    cgroup: &Cgroup,
    allocated: &Quantities,
    last: &Option<v1::ResourceRequirements>,
) -> (Quantities, Quantities) {
    let own = |side: Side| side.of(&inputs.pod.spec.resources).clone().unwrap_or_default();
    let (mut requests, mut limits) = (own(Side::Requests), own(Side::Limits));
    requests.extend(allocated.get_key_value("memory").map(|(name, amount)| (name.clone(), amount.clone())));
    for (side, name, read, least) in [
        (Side::Requests, "cpu", cgroup.cpu_request, LEAST_CPU_REQUEST),
        (Side::Requests, "memory", None, 0),
        (Side::Limits, "cpu", cgroup.cpu_limit, LEAST_CPU_LIMIT),
        (Side::Limits, "memory", cgroup.memory_limit, 0),
    ] {
        let list = if side == Side::Limits { &mut limits } else { &mut requests };
        let style = Quantity(if name == "cpu" { "1" } else { "1Ki" }.into());
        let value = match read {
            Some(read) if read.max(list.get(name).map_or(0, quantity::milli)) <= least => None,
            Some(read) => Some(Quantity(quantity::spell_like(read, &style))),
            None => side.of(last).entry_of(name).cloned(),
        };
        list.extend(value.map(|value| (name.into(), value)));
    }
    (requests, limits)
}

/// What the kernel gives back of the pod's totals.
fn cgroup(inputs: &SyncInputs, requested: &Amounts, limited: &Amounts) -> Cgroup {
    let SyncInputs { pod, node, .. } = *inputs;
    if node.is_windows() || node.config.cgroups_per_qos == Some(false) {
        return Cgroup::default();
    }
    // One container without a limit leaves the pod without one.
    let limit = |name: &str| {
        let has_limit = |block| Side::Limits.amount(block, name) > Some(0);
        let is_declared = has_limit(resources::pod_level(pod, &node.kubelet))
            || pod.containers().all(|container| has_limit(&container.spec.resources));
        limited.get(name).copied().filter(|_| is_declared)
    };
    let shares = cpu::shares(requested.get("cpu").copied().unwrap_or_default());
    let shares = if node.is_cgroup_v2() { cpu::shares_through_weight(shares) } else { shares };
    let period = cpu::period(node);
    let quota = limit("cpu").filter(|_| node.config.cpu_cfs_quota != Some(false)).map(|it| cpu::quota(it, period));
    // Cgroup v1 has no word for no limit, and shows the largest number of pages.
    let bytes = limit("memory").map(quantity::ceil_units).or((!node.is_cgroup_v2()).then_some(i64::MAX.into()));
    Cgroup {
        cpu_request: Some(quantity::divide_up(shares * 1000, 1024)),
        cpu_limit: quota.map(|quota| quota * 1000 / period),
        memory_limit: bytes.map(|bytes| bytes / PAGE_BYTES * PAGE_BYTES * 1000).filter(|amount| *amount > 0),
    }
}
