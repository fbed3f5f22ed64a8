//! What the runtime must have shown between the kubelet's last status and now.

use super::conditions::SANDBOX_READY;
use super::cri::{Instance, State};
use super::inputs::SyncInputs;
use super::runtime::Runtime;
use super::view::{ContainerView, STATUS_UNKNOWN, StatusView};
use crate::base::prelude::*;

/// Bounds the work for a pod with very many init containers.
const MOST_REPLAYED: usize = 8;

/// The runtime as each sync since `cached` saw it, oldest first and without the present one.
pub(super) fn since(inputs: &SyncInputs, cached: &v1::PodStatus) -> Vec<Runtime> {
    let Some(first) = before_reaction(inputs, cached) else { return Vec::new() };
    let now = inputs.runtime;
    // Init containers start one a sync, and regular ones all in the same.
    let is_new = |instance: &&Instance| first.instances(instance.name()).all(|known| known.id != instance.id);
    let inits = inputs
        .pod
        .containers()
        .filter(|container| container.is_init)
        .filter_map(|container| now.newest(&container.spec.name));
    let latest = now.containers.first().map(|instance| instance.created_at);
    let times: BTreeSet<_> =
        inits.filter(is_new).map(|init| init.created_at).filter(|time| Some(*time) < latest).collect();
    let until = |time| {
        let mut then = Runtime { back_off: Vec::new(), ..now.clone() };
        then.sandboxes.retain(|sandbox| sandbox.created_at <= time);
        then.containers.retain(|instance| instance.created_at <= time);
        then
    };
    let later: Vec<_> = times.into_iter().take(MOST_REPLAYED).map(until).collect();
    [first].into_iter().chain(later).collect()
}

/// The runtime before the kubelet made the sandboxes and containers that `cached` does not know of.
/// `None` if there are none, or if `cached` is itself the status that the kubelet was reacting to.
fn before_reaction(inputs: &SyncInputs, cached: &v1::PodStatus) -> Option<Runtime> {
    let is_unknown = |end: &v1::ContainerStateTerminated| end.reason.text() == STATUS_UNKNOWN;
    if cached.containers().filter_map(ContainerView::end).any(is_unknown) {
        return None;
    }
    let now = inputs.runtime;
    let known_until = last_start(cached);
    let last_ids = cached.containers().filter_map(ContainerView::last_end).map(|end| &end.container_id);
    let known: BTreeSet<_> = cached.containers().map(|status| &status.container_id).chain(last_ids).flatten().collect();

    let mut earlier = Runtime { back_off: Vec::new(), ..now.clone() };
    earlier.sandboxes.retain(|sandbox| known_until.is_some_and(|until| sandbox.created_at.second() <= until));
    earlier.containers.retain(|instance| known.contains(&inputs.container_id(instance)));
    if earlier.sandboxes.len() != now.sandboxes.len() {
        return Some(earlier);
    }
    if earlier.containers.len() == now.containers.len() {
        return None;
    }
    for instance in &mut earlier.containers {
        if cached.container(instance.name()).is_some_and(ContainerView::is_running) && was_replaced(inputs, instance) {
            instance.state = State::Unknown;
        }
    }
    Some(earlier)
}

/// The second in which the last container or sandbox that `status` knows of started.
fn last_start(status: &v1::PodStatus) -> Option<i64> {
    let states = status.containers().filter_map(|container| container.state.as_ref());
    let starts = states.filter_map(|state| match &state.running {
        Some(running) => running.started_at.as_ref(),
        None => state.terminated.as_ref()?.started_at.as_ref(),
    });
    let sandbox = status.condition(SANDBOX_READY).filter(|condition| condition.status == "True");
    starts
        .chain(sandbox.and_then(|condition| condition.last_transition_time.as_ref()))
        .map(|time| time.0.as_second())
        .max()
}

/// Whether an instance has a successor although its exit would not earn it one.
/// The kubelet then never saw that exit: it stopped an instance in an unknown state and started another.
fn was_replaced(inputs: &SyncInputs, instance: &Instance) -> bool {
    let Some(container) = inputs.pod.containers().find(|container| container.name == instance.name()) else {
        return false;
    };
    // An init container that ran out of memory has failed, whatever its exit code.
    let has_initialised = |code| container.is_init && code == 0 && instance.reason != "OOMKilled";
    let is_final =
        |code| !container.is_sidecar() && (has_initialised(code) || !inputs.restarts_after(&container, code));
    let successor = inputs.runtime.newest(&container.name).filter(|newest| newest.id != instance.id);
    instance.exit().is_some_and(is_final)
        && successor.is_some_and(|next| next.restart_count() == instance.restart_count().wrapping_add(1))
}

/// Keeps containers' last states.
///
/// The kubelet writes the last status of a pod that it stopped itself before it collects earlier instances.
pub(super) fn keep_last_states(before: &v1::PodStatus, last: &mut v1::PodStatus) {
    for status in last.init_container_statuses.iter_mut().chain(&mut last.container_statuses).flatten() {
        let stopped =
            before.container(&status.name).filter(|old| old.is_running() && old.container_id == status.container_id);
        if let Some(old) = stopped.filter(|old| is_instance(old.last_end()) && status.last_end().is_none()) {
            status.last_state.clone_from(&old.last_state);
        }
    }
}

fn is_instance(end: Option<&v1::ContainerStateTerminated>) -> bool {
    end.is_some_and(|end| end.container_id.is_some())
}
