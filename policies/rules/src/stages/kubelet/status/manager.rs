//! The status manager: what the kubelet caches of a generated status, and what it sends to the API.

use super::conditions::{self, CONTAINERS_READY, DISRUPTION_TARGET, READY};
use super::inputs::SyncInputs;
use super::restart::pod_policy;
use super::view::{ContainerView, FAILED, NOT_LOCATED, STATUS_UNKNOWN, StatusView, ended, list, time};
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::versions::{Gate, VersionChange};

/// Shared by all of a pod's termination messages.
const MESSAGE_BYTES: usize = 12_288;

/// A container that runs again although it had ended for good. The manager drops such an update whole.
pub(super) fn illegal_return<'a>(
    inputs: &SyncInputs<'a>,
    old: &v1::PodStatus,
    new: &v1::PodStatus,
) -> Option<ContainerRef<'a>> {
    let policy = pod_policy(inputs.pod);
    if policy == "Always" || inputs.can_restart_all() {
        return None;
    }
    inputs.pod.containers().filter(|container| !container.is_sidecar()).find(|container| {
        let Some(end) = old.container(&container.name).and_then(ContainerView::end) else { return false };
        let rules_count = !container.is_init || inputs.has(VersionChange::InitRestartRulesReachStatus);
        let by_own_rules = rules_count
            && inputs.enables(Gate::ContainerRestartRules)
            && inputs.restarts_after(container, end.exit_code);
        let may_restart = by_own_rules || (policy == "OnFailure" && end.exit_code != 0);
        !may_restart && new.container(&container.name).is_some_and(|status| status.end().is_none())
    })
}

/// Adds the times and the generation, and cuts long messages.
pub(super) fn stamp(inputs: &SyncInputs, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    let now = Some(time(inputs.now));
    for condition in new.conditions.iter_mut().flatten() {
        let unchanged = old.condition(&condition.type_).filter(|old| old.status == condition.status);
        condition.last_transition_time = unchanged.map_or(&now, |old| &old.last_transition_time).clone();
    }
    new.start_time = old.start_time.clone().or(now);
    new.volume_health = old.volume_health.clone();
    new.observed_generation = inputs.observed_generation(old.observed_generation).max(old.observed_generation);

    let ephemeral_count = inputs.has(VersionChange::EphemeralStatusesNormalised);
    let lists = [&mut new.init_container_statuses, &mut new.container_statuses, &mut new.ephemeral_container_statuses];
    let mut statuses: Vec<_> =
        lists.into_iter().take(if ephemeral_count { 3 } else { 2 }).flatten().flatten().collect();
    let budget = MESSAGE_BYTES / statuses.len().max(1);
    let states = statuses.iter_mut().flat_map(|status| status.state.iter_mut().chain(&mut status.last_state));
    for message in states.filter_map(|state| state.terminated.as_mut()?.message.as_mut()) {
        message.truncate(message.floor_char_boundary(budget));
    }
}

/// The API's status once `cached` has been sent. `may_run` until the kubelet has confirmed that the pod is stopped.
pub(super) fn merge(inputs: &SyncInputs, api: &v1::PodStatus, cached: &v1::PodStatus, may_run: bool) -> v1::PodStatus {
    let finishing = cached.is_terminal() && !api.is_terminal();
    let disruption = if finishing && !may_run { cached.condition(DISRUPTION_TARGET) } else { None };
    let owned = |condition: &&v1::PodCondition| conditions::is_owned(inputs, &condition.type_);
    let replaced = |condition: &&v1::PodCondition| disruption.is_some() && condition.type_ == DISRUPTION_TARGET;
    let foreign = api.conditions.items().iter().filter(|condition| !owned(condition) && !replaced(condition));
    let mut merged = v1::PodStatus {
        conditions: list(
            foreign.chain(disruption).chain(cached.conditions.items().iter().filter(owned)).cloned().collect(),
        ),
        resource_claim_statuses: api.resource_claim_statuses.clone(),
        extended_resource_claim_status: api.extended_resource_claim_status.clone(),
        node_allocatable_resource_claim_statuses: api.node_allocatable_resource_claim_statuses.clone(),
        ..cached.clone()
    };
    if finishing && may_run {
        (merged.phase, merged.reason, merged.message) = (api.phase.clone(), api.reason.clone(), api.message.clone());
    }
    if merged.is_terminal() && (merged.holds(READY) || merged.holds(CONTAINERS_READY)) {
        let is_readiness = |condition: &&mut v1::PodCondition| [READY, CONTAINERS_READY].contains(&&*condition.type_);
        for condition in merged.conditions.iter_mut().flatten().filter(is_readiness) {
            *condition = v1::PodCondition {
                observed_generation: inputs.observed_generation(condition.observed_generation),
                last_transition_time: Some(time(inputs.now)),
                ..conditions::for_terminal_phase(&condition.type_, merged.phase.text())
            };
        }
    }
    merged
}

/// The last word on a stopped pod: whatever was meant to have run has ended, and the phase is terminal.
pub(super) fn terminate(inputs: &SyncInputs, seen: &v1::PodStatus, status: &mut v1::PodStatus) {
    let has_begun = |status: &v1::ContainerStatus| status.waiting().is_none() || status.last_end().is_some();
    let initialised = match inputs.pod.containers().filter(|container| container.is_init).last() {
        None => true,
        Some(_) if seen.container_statuses.items().iter().any(has_begun) => true,
        Some(last) => seen.container(&last.name).is_some_and(|status| {
            let succeeded = status.end().is_some_and(|end| end.exit_code == 0);
            if last.is_sidecar() { status.is_running() && status.started.on() } else { succeeded }
        }),
    };
    let reached = status.init_container_statuses.items().iter().rposition(has_begun).unwrap_or(0) + 1;
    let regular = if initialised { status.container_statuses.as_deref_mut().unwrap_or_default() } else { &mut [] };
    for container in status.init_container_statuses.iter_mut().flatten().take(reached).chain(regular) {
        if container.end().is_none() {
            container.state = Some(ended(137, STATUS_UNKNOWN, NOT_LOCATED));
        }
    }
    if !status.is_terminal() && !inputs.pod.is_static() {
        status.phase = Some(FAILED.into());
    }
}
