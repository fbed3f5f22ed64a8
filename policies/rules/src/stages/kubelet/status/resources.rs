//! The resources that a container's status reports: those allocated, and those that the runtime has in force.

use super::cri::{Instance, State};
use super::inputs::SyncInputs;
use super::view::{ContainerView, StatusView};
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, Milli, Quantity};
use crate::model::pod::resources::{self, Side};
use crate::model::versions::{Gate, VersionChange};

pub(super) const RESIZE_PENDING: &str = "PodResizePending";
pub(super) const RESIZE_IN_PROGRESS: &str = "PodResizeInProgress";
/// The amounts at or below which the kernel's minimum is in force, and the status keeps what was asked for.
pub(super) const LEAST_CPU_REQUEST: Milli = 2;
pub(super) const LEAST_CPU_LIMIT: Milli = 10;

pub(super) fn of_container(
    inputs: &SyncInputs,
    spec: &v1::Container,
    instance: &Instance,
    old_pod: &v1::PodStatus,
    status: &mut v1::ContainerStatus,
) {
    if !inputs.enables(Gate::InPlacePodVerticalScaling) {
        return;
    }
    let old = old_pod.container(&spec.name);
    let mut resources = spec.resources.clone().unwrap_or_default();
    // Until a resize is admitted, the kubelet goes by what it allocated before.
    let awaits_resize = old_pod.holds(RESIZE_PENDING) || matches!(old_pod.resize.text(), "Deferred" | "Infeasible");
    if let Some(old) = old.filter(|old| awaits_resize && old.resources.is_some()) {
        resources.limits = Side::Limits.of(&old.resources).clone();
        resources.requests = old.allocated_resources.clone().or_else(|| Side::Requests.of(&old.resources).clone());
    }
    for list in [&mut resources.requests, &mut resources.limits] {
        list.take_if(|list| list.is_empty());
    }
    let (is_beta, is_running) = (inputs.has(VersionChange::ResizeIsBeta), instance.state == State::Running);
    let is_init = inputs.pod.spec.init_containers.items().iter().any(|init| init.name == spec.name);
    if !inputs.has(VersionChange::StatusResourcesFromAllocation) {
        if !is_running {
            return;
        }
        resources.requests.take_if(|_| is_init);
        status.allocated_resources = resources.requests.clone();
    } else if is_init && !is_beta {
        return;
    } else if is_beta || inputs.enables(Gate::InPlacePodVerticalScalingAllocatedStatus) {
        status.allocated_resources = resources.requests.clone();
    }
    if is_running {
        let same = old.filter(|old| old.is_running() && old.container_id == status.container_id);
        read_back(inputs, instance, same.map_or(&None, |old| &old.resources), &mut resources);
    }
    status.resources = Some(resources);
}

fn read_back(
    inputs: &SyncInputs,
    instance: &Instance,
    old: &Option<v1::ResourceRequirements>,
    resources: &mut v1::ResourceRequirements,
) {
    let positive = |amount: i64| (amount > 0).then_some(Milli::from(amount));
    let reported = if inputs.node.is_windows() { &instance.resources.windows } else { &instance.resources.linux };
    let cpu_limit = match positive(reported.cpu_maximum.0) {
        Some(maximum) => Some(maximum.saturating_mul(quantity::ceil_units(inputs.node.capacity("cpu"))) / 10),
        None => {
            positive(reported.cpu_quota.0).zip(positive(reported.cpu_period.0)).map(|(quota, per)| quota * 1000 / per)
        }
    };
    let shares = positive(reported.cpu_shares.0).filter(|shares| *shares >= 2);
    let cpu_request = shares.map(|shares| quantity::divide_up(shares * 1000, 1024));
    let memory_limit = positive(reported.memory_limit_in_bytes.0).map(|bytes| bytes * 1000);
    for (side, name, amount, least) in [
        (Side::Limits, "cpu", cpu_limit, LEAST_CPU_LIMIT),
        (Side::Limits, "memory", memory_limit, 0),
        (Side::Requests, "cpu", cpu_request, LEAST_CPU_REQUEST),
    ] {
        let list = if side == Side::Limits { &mut resources.limits } else { &mut resources.requests };
        let Some(list) = list else { continue };
        let asked = list.get(name).map_or(0, quantity::milli);
        let value = match amount {
            Some(amount) if amount.max(asked) <= least && inputs.has(VersionChange::StatusResourcesFromAllocation) => {
                None
            }
            Some(amount) => Some(spell(name != "cpu", amount)),
            None => side.of(old).entry_of(name).cloned(),
        };
        list.extend(value.map(|value| (name.into(), value)));
    }
}

/// Writes an amount as the API server does: with a binary suffix where one is wanted and fits, else a decimal one.
pub(super) fn spell(binary: bool, amount: Milli) -> Quantity {
    let spelt = quantity::spell(amount);
    if spelt.0.ends_with('m') || (binary && spelt.0.ends_with('i')) {
        return spelt;
    }
    let (mut number, mut suffix) = (amount / 1000, "");
    for larger in ["k", "M", "G", "T", "P", "E"] {
        if number != 0 && number % 1000 == 0 {
            (number, suffix) = (number / 1000, larger);
        }
    }
    Quantity(format!("{number}{suffix}"))
}

/// The pod's limits. Overhead raises only those that exist.
pub(super) fn pod_limits(inputs: &SyncInputs) -> Amounts {
    let mut limits = resources::total(inputs.pod, Side::Limits, &inputs.node.kubelet);
    for (name, overhead) in quantity::amounts(&inputs.pod.spec.overhead) {
        limits.entry(name).and_modify(|limit| *limit += if *limit == 0 { 0 } else { overhead });
    }
    limits
}
