//! Each container's `started` and `ready`.

use super::Moment;
use super::view::{ContainerView, StatusView};
use crate::base::prelude::*;
use crate::model::versions::{Change, Gate};

impl Moment<'_> {
    /// Whether a running container's `started` is taken from the last status.
    pub fn keeps_probe_results(&self) -> bool {
        self.has(Change::StartedOutlivesKubelet) && !self.enables(Gate::ChangeContainerStatusOnKubeletRestart)
    }
}

pub(super) fn apply(moment: &Moment, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    for status in new.init_container_statuses.iter_mut().chain(&mut new.container_statuses).flatten() {
        let Some(slot) = moment.pod.containers().find(|slot| slot.name == status.name) else { continue };
        let given = moment.runtime.probes.get(&status.name).copied().unwrap_or_default();
        // A result that nobody gave stands as the last status had it, for as long as the instance is the same.
        let same = old.container(&status.name).filter(|old| old.container_id == status.container_id);
        let startup = given.startup.unwrap_or(same.is_some_and(|old| old.started.on()));
        let readiness = given.readiness.unwrap_or(same.is_some_and(|old| old.ready));
        let started = status.is_running() && (startup || slot.startup_probe.is_none());
        status.started = Some(started);
        status.ready = if slot.is_init && !slot.is_sidecar() {
            status.end().is_some_and(|end| end.exit_code == 0)
        } else {
            started && (readiness || slot.readiness_probe.is_none())
        };
    }
}
