//! The pod's conditions.

use super::inputs::SyncInputs;
use super::phase::regular_has_run;
use super::resources::{RESIZE_IN_PROGRESS, RESIZE_PENDING};
use super::restart::ALL_RESTARTING;
use super::view::{FAILED, SUCCEEDED, StatusView, text};
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::versions::{Gate, VersionChange};

pub(super) const DISRUPTION_TARGET: &str = "DisruptionTarget";
pub(super) const SANDBOX_READY: &str = "PodReadyToStartContainers";
pub(super) const READY: &str = "Ready";
pub(super) const CONTAINERS_READY: &str = "ContainersReady";
const INITIALIZED: &str = "Initialized";
const SCHEDULED: &str = "PodScheduled";
const COMPLETED: &str = "PodCompleted";

/// Whether the kubelet alone writes this condition.
pub(super) fn is_owned(inputs: &SyncInputs, kind: &str) -> bool {
    match kind {
        SCHEDULED | READY | INITIALIZED | CONTAINERS_READY => true,
        RESIZE_PENDING | RESIZE_IN_PROGRESS => inputs.has(VersionChange::ResizeIsBeta),
        SANDBOX_READY => inputs.enables(Gate::PodReadyToStartContainersCondition),
        ALL_RESTARTING => inputs.enables(Gate::RestartAllContainersOnContainerExits),
        _ => false,
    }
}

fn condition(kind: &str, holds: bool, reason: &str, message: &str) -> v1::PodCondition {
    v1::PodCondition {
        type_: kind.into(),
        status: if holds { "True" } else { "False" }.into(),
        reason: text(reason),
        message: text(message),
        ..Default::default()
    }
}

/// The false condition that a terminal phase implies.
pub(super) fn for_terminal_phase(kind: &str, phase: &str) -> v1::PodCondition {
    condition(kind, false, if phase == FAILED { "PodFailed" } else { COMPLETED }, "")
}

/// The conditions that the kubelet owns or shares. Other components' join them when the status is merged.
pub(super) fn generate(
    inputs: &SyncInputs,
    seen: &v1::PodStatus,
    old: &v1::PodStatus,
    new: &v1::PodStatus,
    stopped_for_good: bool,
) -> Vec<v1::PodCondition> {
    // Resizes and disruptions are events that the runtime does not show, so these stand as they were.
    let kept: &[&str] =
        if stopped_for_good { &[DISRUPTION_TARGET] } else { &[RESIZE_PENDING, RESIZE_IN_PROGRESS, DISRUPTION_TARGET] };
    let mut all: Vec<_> = kept.iter().filter_map(|kind| old.condition(kind)).cloned().collect();
    let mut own = Vec::new();
    if is_owned(inputs, SANDBOX_READY) {
        own.push(sandbox_ready(inputs));
    }
    own.push(initialized(inputs, old, new));
    let containers_ready = containers_ready(inputs, new);
    let foreign = seen.conditions.items().iter().filter(|condition| !is_owned(inputs, &condition.type_));
    own.push(ready(inputs, &containers_ready, &all.iter().chain(foreign).chain(&own).collect::<Vec<_>>()));
    own.extend([containers_ready, condition(SCHEDULED, true, "", "")]);
    for condition in &mut own {
        let before = old.condition(&condition.type_).and_then(|old| old.observed_generation);
        condition.observed_generation = inputs.observed_generation(before);
    }
    all.extend(own);
    all.extend(inputs.can_restart_all().then(|| all_restarting(inputs, old, new)));
    all
}

fn sandbox_ready(inputs: &SyncInputs) -> v1::PodCondition {
    let (sandboxes, host_network) = (&inputs.runtime.sandboxes, inputs.pod.spec.host_network.on());
    let fault = match sandboxes.first() {
        None => "no pod sandbox exists",
        _ if sandboxes.iter().filter(|sandbox| sandbox.is_ready()).count() > 1 => {
            "multiple pod sandboxes are ready and need to be reconciled"
        }
        Some(newest) if !newest.is_ready() => "pod sandbox is not ready",
        Some(newest) if newest.uses_host_network() == Some(!host_network) => {
            "network namespace mode changed and sandbox needs to be recreated"
        }
        Some(newest) if !host_network && newest.network.as_ref().is_some_and(|network| network.ip.is_empty()) => {
            "pod sandbox has no IP address"
        }
        Some(_) => "",
    };
    condition(
        SANDBOX_READY,
        fault.is_empty(),
        "",
        if inputs.has(VersionChange::SandboxConditionExplains) { fault } else { "" },
    )
}

/// The names of the containers that `lags` picks, in the spec's order and as Go prints a list.
fn lagging(
    inputs: &SyncInputs,
    new: &v1::PodStatus,
    lags: fn(ContainerRef, &v1::ContainerStatus) -> bool,
) -> Option<String> {
    let containers = inputs
        .pod
        .containers()
        .filter(|container| new.container(&container.name).is_some_and(|status| lags(*container, status)));
    let names: Vec<_> = containers.map(|container| container.spec.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("[{}]", names.join(" ")))
}

fn initialized(inputs: &SyncInputs, old: &v1::PodStatus, new: &v1::PodStatus) -> v1::PodCondition {
    let incomplete = |container: ContainerRef, status: &v1::ContainerStatus| {
        if container.is_sidecar() { !status.started.on() } else { container.is_init && !status.ready }
    };
    // Restarting all containers runs the init containers again, so with that gate no pod becomes uninitialised.
    let stays = inputs.enables(Gate::RestartAllContainersOnContainerExits) && old.holds(INITIALIZED);
    match lagging(inputs, new, incomplete) {
        _ if new.phase.text() == SUCCEEDED => condition(INITIALIZED, true, COMPLETED, ""),
        Some(names) if !stays && !regular_has_run(new) => {
            let message = format!("containers with incomplete status: {names}");
            condition(INITIALIZED, false, "ContainersNotInitialized", &message)
        }
        _ => condition(INITIALIZED, true, "", ""),
    }
}

fn containers_ready(inputs: &SyncInputs, new: &v1::PodStatus) -> v1::PodCondition {
    match lagging(inputs, new, |container, status| (!container.is_init || container.is_sidecar()) && !status.ready) {
        _ if new.is_terminal() => for_terminal_phase(CONTAINERS_READY, new.phase.text()),
        Some(names) => condition(
            CONTAINERS_READY,
            false,
            "ContainersNotReady",
            &format!("containers with unready status: {names}"),
        ),
        None => condition(CONTAINERS_READY, true, "", ""),
    }
}

fn ready(inputs: &SyncInputs, containers_ready: &v1::PodCondition, others: &[&v1::PodCondition]) -> v1::PodCondition {
    if containers_ready.status != "True" {
        return v1::PodCondition { type_: READY.into(), ..containers_ready.clone() };
    }
    let complaint = |gate: &v1::PodReadinessGate| {
        let kind = &gate.condition_type;
        match others.iter().find(|other| other.type_ == *kind).map(|other| other.status.as_str()) {
            Some("True") => None,
            Some(status) => Some(format!("the status of pod readiness gate \"{kind}\" is not \"True\", but {status}")),
            None => Some(format!("corresponding condition of pod readiness gate \"{kind}\" does not exist.")),
        }
    };
    let complaints: Vec<_> = inputs.pod.spec.readiness_gates.items().iter().filter_map(complaint).collect();
    let reason = if complaints.is_empty() { "" } else { "ReadinessGatesNotReady" };
    condition(READY, complaints.is_empty(), reason, &complaints.join(", "))
}

fn all_restarting(inputs: &SyncInputs, old: &v1::PodStatus, new: &v1::PodStatus) -> v1::PodCondition {
    let any_left = inputs.pod.containers().any(|container| inputs.runtime.newest(&container.name).is_some());
    if new.is_terminal() {
        for_terminal_phase(ALL_RESTARTING, new.phase.text())
    } else if any_left && inputs.is_restarting_all(old) {
        condition(ALL_RESTARTING, true, "RestartAllContainersStarted", "container exited with restart policy rule")
    } else {
        condition(ALL_RESTARTING, false, "", "")
    }
}
