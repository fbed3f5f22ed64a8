//! The phase that the containers' statuses give, and why.

use super::inputs::SyncInputs;
use super::restart::{REMOVED_FOR_RESTART, pod_policy};
use super::view::{ContainerView, FAILED, PENDING, RUNNING, SUCCEEDED, StatusView};
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::versions::{Gate, VersionChange};

/// A phase, and the sentence that explains it.
#[derive(Clone, Debug, Default)]
pub(super) struct PhaseDecision {
    pub phase: &'static str,
    /// The field that decides.
    pub field: FieldPath,
    pub why: String,
}

impl PhaseDecision {
    pub fn new(phase: &'static str, field: FieldPath, why: impl Into<String>) -> Self {
        Self { phase, field, why: why.into() }
    }
}

/// Where a container stands, as far as the phase cares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ContainerPhase {
    /// The container has not run yet.
    Waiting,
    Running {
        started: bool,
    },
    /// The container has stopped.
    ///
    /// `waits` if it is already waiting for its next run, and then it never counts as a success.
    Stopped {
        exit_code: i32,
        restarts: bool,
        waits: bool,
    },
}

fn container_phase(
    inputs: &SyncInputs,
    container: ContainerRef,
    status: Option<&v1::ContainerStatus>,
) -> ContainerPhase {
    let Some(status) = status else { return ContainerPhase::Waiting };
    if status.is_running() {
        return ContainerPhase::Running { started: status.started.on() };
    }
    let Some(end) = status.end().or(status.last_end()) else { return ContainerPhase::Waiting };
    let removed =
        inputs.enables(Gate::RestartAllContainersOnContainerExits) && end.reason.text() == REMOVED_FOR_RESTART;
    let restarts = removed || inputs.restarts_after(container.spec, end.exit_code);
    ContainerPhase::Stopped { exit_code: end.exit_code, restarts, waits: status.end().is_none() }
}

fn about(phase: &'static str, container: ContainerRef, what: &str) -> PhaseDecision {
    let kind = match (container.is_sidecar(), container.is_init) {
        (true, _) => "sidecar",
        (_, true) => "init container",
        _ => "container",
    };
    PhaseDecision::new(phase, path!(container.path(), name), format!("{kind} \"{}\" {what}", container.name))
}

/// Whether any regular container has run, which means that initialisation is over.
pub(super) fn regular_has_run(status: &v1::PodStatus) -> bool {
    status.container_statuses.items().iter().any(|container| container.is_running() || container.end().is_some())
}

fn has_initialised(inputs: &SyncInputs, status: &v1::PodStatus) -> bool {
    if !inputs.has(VersionChange::InitialisedInCurrentSandbox) {
        return regular_has_run(status);
    }
    let Some(sandbox) = inputs.runtime.sandbox() else { return false };
    let in_sandbox = |container: ContainerRef| {
        inputs.runtime.newest(&container.name).is_some_and(|run| run.created_at >= sandbox.created_at)
    };
    inputs.pod.regular_containers().any(in_sandbox)
}

/// Decides the pod's phase. `stopped_for_good` once the kubelet has stopped the pod, after which nothing restarts.
pub(super) fn decide(inputs: &SyncInputs, status: &v1::PodStatus, stopped_for_good: bool) -> PhaseDecision {
    let all: Vec<_> = inputs
        .pod
        .containers()
        .map(|container| (container, container_phase(inputs, container, status.container(&container.name))))
        .collect();
    for &(container, container_phase) in
        all.iter().filter(|(container, _)| container.is_init && !container.is_sidecar())
    {
        if let ContainerPhase::Stopped { exit_code: code, restarts: false, .. } = container_phase
            && code != 0
        {
            return about(FAILED, container, &format!("exited with code {code} and is not restarted"));
        }
    }
    let initialised = has_initialised(inputs, status);
    let init_counts = !initialised || inputs.has(VersionChange::PendingInitMeansPending);
    for &(container, container_phase) in &all {
        let plain_init = container.is_init && !container.is_sidecar();
        match container_phase {
            ContainerPhase::Waiting if !plain_init || init_counts => {
                return about(PENDING, container, "has not started");
            }
            ContainerPhase::Running { .. } if plain_init && init_counts => {
                return about(PENDING, container, "is still running");
            }
            ContainerPhase::Running { started: false } if container.is_sidecar() && !initialised => {
                return about(PENDING, container, "runs, but no regular container does yet");
            }
            _ => {}
        }
    }
    let mut lasting = all.iter().rev().filter(|(container, _)| !container.is_init || container.is_sidecar());
    match lasting.find(|(_, container_phase)| matches!(container_phase, ContainerPhase::Running { .. })) {
        Some(&(container, _)) => about(RUNNING, container, "is running, and every container has started"),
        None => of_stopped(inputs, &all, stopped_for_good),
    }
}

/// Decides the phase of a pod in which nothing runs, and every regular container has run.
fn of_stopped(inputs: &SyncInputs, all: &[(ContainerRef, ContainerPhase)], stopped_for_good: bool) -> PhaseDecision {
    let stopped = all.iter().filter(|(container, _)| !container.is_init).filter_map(|&(container, container_phase)| {
        match container_phase {
            ContainerPhase::Stopped { exit_code, restarts, waits } => Some((container, exit_code, restarts, waits)),
            _ => None,
        }
    });
    let stopped: Vec<_> = stopped.collect();
    let failed = stopped.iter().find(|&&(_, exit_code, _, waits)| exit_code != 0 || waits);
    let restarting = match pod_policy(inputs.pod) {
        _ if stopped_for_good && !inputs.pod.is_static() => None,
        "OnFailure" if !inputs.enables(Gate::ContainerRestartRules) => failed,
        _ => stopped.iter().find(|&&(_, _, restarts, _)| restarts),
    };
    match (restarting, failed) {
        (Some(&(container, code, ..)), _) => {
            about(RUNNING, container, &format!("exited with code {code} and will be restarted"))
        }
        (None, Some(&(container, code, ..))) => {
            about(FAILED, container, &format!("exited with code {code}, and no container runs or will be restarted"))
        }
        (None, None) if stopped.is_empty() => {
            PhaseDecision::new(PENDING, path!(spec.containers), "the pod has no containers")
        }
        (None, None) => PhaseDecision::new(
            SUCCEEDED,
            path!(spec.containers),
            "every regular container exited with code 0, and none will be restarted",
        ),
    }
}
