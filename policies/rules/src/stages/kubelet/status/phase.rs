//! The phase that the containers' statuses give, and why.

use super::Moment;
use super::restart::{REMOVED_FOR_RESTART, pod_policy};
use super::view::{ContainerView, FAILED, PENDING, RUNNING, SUCCEEDED, StatusView};
use crate::base::prelude::*;
use crate::model::pod::Slot;
use crate::model::versions::{Change, Gate};

/// A phase, and the sentence that explains it.
#[derive(Clone, Debug, Default)]
pub(super) struct Ruling {
    pub phase: &'static str,
    /// The field that decides.
    pub field: FieldPath,
    pub why: String,
}

impl Ruling {
    pub fn new(phase: &'static str, field: FieldPath, why: impl Into<String>) -> Self {
        Self { phase, field, why: why.into() }
    }
}

/// Where a container stands, as far as the phase cares.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// It has not run yet.
    Waiting,
    Running {
        started: bool,
    },
    /// `waits` if it is already waiting for its next run, and then it never counts as a success.
    Stopped {
        exit_code: i32,
        restarts: bool,
        waits: bool,
    },
}

fn standing(moment: &Moment, slot: Slot, status: Option<&v1::ContainerStatus>) -> Standing {
    let Some(status) = status else { return Standing::Waiting };
    if status.is_running() {
        return Standing::Running { started: status.started.on() };
    }
    let Some(end) = status.end().or(status.last_end()) else { return Standing::Waiting };
    let removed =
        moment.enables(Gate::RestartAllContainersOnContainerExits) && end.reason.text() == REMOVED_FOR_RESTART;
    let restarts = removed || moment.restarts_after(slot.container, end.exit_code);
    Standing::Stopped { exit_code: end.exit_code, restarts, waits: status.end().is_none() }
}

fn about(phase: &'static str, slot: Slot, what: &str) -> Ruling {
    let kind = match (slot.is_sidecar(), slot.is_init) {
        (true, _) => "sidecar",
        (_, true) => "init container",
        _ => "container",
    };
    Ruling::new(phase, path!(slot.path(), name), format!("{kind} \"{}\" {what}", slot.name))
}

/// Whether any regular container has run, which means that initialisation is over.
pub(super) fn regular_has_run(status: &v1::PodStatus) -> bool {
    status.container_statuses.items().iter().any(|container| container.is_running() || container.end().is_some())
}

fn has_initialised(moment: &Moment, status: &v1::PodStatus) -> bool {
    if !moment.has(Change::InitialisedInCurrentSandbox) {
        return regular_has_run(status);
    }
    let Some(sandbox) = moment.runtime.sandbox() else { return false };
    let in_sandbox =
        |slot: Slot| moment.runtime.newest(&slot.name).is_some_and(|run| run.created_at >= sandbox.created_at);
    moment.pod.regular_containers().any(in_sandbox)
}

/// `stopped_for_good` once the kubelet has stopped the pod, after which nothing restarts.
pub(super) fn decide(moment: &Moment, status: &v1::PodStatus, stopped_for_good: bool) -> Ruling {
    let all: Vec<_> =
        moment.pod.containers().map(|slot| (slot, standing(moment, slot, status.container(&slot.name)))).collect();
    for &(slot, standing) in all.iter().filter(|(slot, _)| slot.is_init && !slot.is_sidecar()) {
        if let Standing::Stopped { exit_code: code, restarts: false, .. } = standing
            && code != 0
        {
            return about(FAILED, slot, &format!("exited with code {code} and is not restarted"));
        }
    }
    let initialised = has_initialised(moment, status);
    let init_counts = !initialised || moment.has(Change::PendingInitMeansPending);
    for &(slot, standing) in &all {
        let plain_init = slot.is_init && !slot.is_sidecar();
        match standing {
            Standing::Waiting if !plain_init || init_counts => return about(PENDING, slot, "has not started"),
            Standing::Running { .. } if plain_init && init_counts => return about(PENDING, slot, "is still running"),
            Standing::Running { started: false } if slot.is_sidecar() && !initialised => {
                return about(PENDING, slot, "runs, but no regular container does yet");
            }
            _ => {}
        }
    }
    let mut lasting = all.iter().rev().filter(|(slot, _)| !slot.is_init || slot.is_sidecar());
    match lasting.find(|(_, standing)| matches!(standing, Standing::Running { .. })) {
        Some(&(slot, _)) => about(RUNNING, slot, "is running, and every container has started"),
        None => of_stopped(moment, &all, stopped_for_good),
    }
}

/// Nothing runs, and every regular container has.
fn of_stopped(moment: &Moment, all: &[(Slot, Standing)], stopped_for_good: bool) -> Ruling {
    let stopped = all.iter().filter(|(slot, _)| !slot.is_init).filter_map(|&(slot, standing)| match standing {
        Standing::Stopped { exit_code, restarts, waits } => Some((slot, exit_code, restarts, waits)),
        _ => None,
    });
    let stopped: Vec<_> = stopped.collect();
    let failed = stopped.iter().find(|&&(_, exit_code, _, waits)| exit_code != 0 || waits);
    let restarting = match pod_policy(moment.pod) {
        _ if stopped_for_good && !moment.pod.is_static() => None,
        "OnFailure" if !moment.enables(Gate::ContainerRestartRules) => failed,
        _ => stopped.iter().find(|&&(_, _, restarts, _)| restarts),
    };
    match (restarting, failed) {
        (Some(&(slot, code, ..)), _) => about(RUNNING, slot, &format!("exited with code {code} and will be restarted")),
        (None, Some(&(slot, code, ..))) => {
            about(FAILED, slot, &format!("exited with code {code}, and no container runs or will be restarted"))
        }
        (None, None) if stopped.is_empty() => Ruling::new(PENDING, path!(spec.containers), "the pod has no containers"),
        (None, None) => Ruling::new(
            SUCCEEDED,
            path!(spec.containers),
            "every regular container exited with code 0, and none will be restarted",
        ),
    }
}
