//! Each container's `started` and `ready`.

use super::inputs::SyncInputs;
use super::view::{ContainerView, StatusView};
use crate::base::prelude::*;
use crate::model::versions::{Gate, VersionChange};

impl SyncInputs<'_> {
    /// Whether a running container's `started` is taken from the last status.
    pub fn keeps_probe_results(&self) -> bool {
        self.has(VersionChange::StartedOutlivesKubelet) && !self.enables(Gate::ChangeContainerStatusOnKubeletRestart)
    }
}

pub(super) fn apply(inputs: &SyncInputs, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    for status in new.init_container_statuses.iter_mut().chain(&mut new.container_statuses).flatten() {
        let Some(container) = inputs.pod.containers().find(|container| container.name == status.name) else { continue };
        let given = inputs.runtime.probes.get(&status.name).copied().unwrap_or_default();
        // A result that nobody gave stands as the last status had it, for as long as the instance is the same.
        let same = old.container(&status.name).filter(|old| old.container_id == status.container_id);
        let startup = given.startup.unwrap_or(same.is_some_and(|old| old.started.on()));
        let readiness = given.readiness.unwrap_or(same.is_some_and(|old| old.ready));
        let started = status.is_running() && (startup || container.startup_probe.is_none());
        status.started = Some(started);
        status.ready = if container.is_init && !container.is_sidecar() {
            status.end().is_some_and(|end| end.exit_code == 0)
        } else {
            started && (readiness || container.readiness_probe.is_none())
        };
    }
}
