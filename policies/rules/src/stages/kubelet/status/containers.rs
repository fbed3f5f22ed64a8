//! The three lists of container statuses.

use super::cri::{Instance, State};
use super::inputs::SyncInputs;
use super::restart::REMOVED_FOR_RESTART;
use super::view::{ContainerView, NOT_LOCATED, STATUS_UNKNOWN, StatusView, ended, list, text, time, waiting};
use super::{resources, start_errors};
use crate::base::prelude::*;
use crate::cluster::Support;
use crate::model::versions::{Gate, VersionChange};

const VANISHED: &str = "The container could not be located when the pod was deleted.  The container used to be Running";
const REMOVED: &str = "The container is removed because RestartAllContainers in place";
const ASSUMED_COMPLETE: &str = "Unable to get init container status from container runtime and pod has been initialized, treat it as exited normally";
const TERMINATION_FILE_BYTES: usize = 4096;

/// Fills in the three lists of `new`.
pub(super) fn convert(inputs: &SyncInputs, old: &v1::PodStatus, new: &mut v1::PodStatus) {
    let restarting_all = inputs.is_restarting_all(old);
    let statuses = |containers: &[v1::Container], is_init: bool| {
        let one = |spec| ContainerInputs { inputs, spec, old_pod: old, old: old.container(&spec.name), restarting_all };
        let mut statuses: Vec<_> = containers.iter().map(|spec| one(spec).status(is_init)).collect();
        if !is_init {
            statuses.sort_by(|a, b| a.name.cmp(&b.name));
        }
        list(statuses)
    };
    let spec = &inputs.pod.spec;
    let as_container = |ephemeral: &v1::EphemeralContainer| v1::Container {
        name: ephemeral.name.clone(),
        image: ephemeral.image.clone(),
        volume_mounts: ephemeral.volume_mounts.clone(),
        ..Default::default()
    };
    let ephemeral: Vec<_> = spec.ephemeral_containers.items().iter().map(as_container).collect();
    new.init_container_statuses = statuses(spec.init_containers.items(), true);
    new.container_statuses = statuses(&spec.containers, false);
    new.ephemeral_container_statuses = statuses(&ephemeral, false);
}

/// One container of the spec.
struct ContainerInputs<'a> {
    inputs: &'a SyncInputs<'a>,
    spec: &'a v1::Container,
    old_pod: &'a v1::PodStatus,
    old: Option<&'a v1::ContainerStatus>,
    restarting_all: bool,
}

impl ContainerInputs<'_> {
    fn status(&self, is_init: bool) -> v1::ContainerStatus {
        let Self { inputs, spec, .. } = self;
        let mut instances = inputs.runtime.instances(&spec.name);
        let newest = instances.next();
        let mut status = newest.map_or_else(|| self.without_instance(), |instance| self.of_instance(instance));
        if let Some(before) = instances.next() {
            status.last_state = Some(self.state(before));
        }
        if is_init && newest.and_then(Instance::exit) == Some(0) {
            return status;
        }
        let was_collected = is_init && newest.is_none() && spec.restart_policy.text() != "Always";
        let past_init =
            || inputs.pod.regular_containers().any(|container| inputs.runtime.newest(&container.name).is_some());
        if was_collected
            && status.waiting().is_some()
            && inputs.has(VersionChange::VanishedInitIsCompleted)
            && past_init()
        {
            status.state = Some(ended(0, "Completed", ASSUMED_COMPLETE));
        } else if inputs.wants_started(spec)
            && let Some(error) = start_errors::state(inputs, &status, self.old)
        {
            if status.end().is_some() {
                status.last_state = status.state.take();
            }
            status.state = Some(error);
        }
        status
    }

    fn without_instance(&self) -> v1::ContainerStatus {
        let has_init = !self.inputs.pod.spec.init_containers.items().is_empty();
        let mut status = v1::ContainerStatus {
            name: self.spec.name.clone(),
            image: self.spec.image.text().into(),
            state: Some(waiting(if has_init { "PodInitializing" } else { "ContainerCreating" }, "")),
            last_state: Some(v1::ContainerState::default()),
            volume_mounts: self.mounts(),
            ..Default::default()
        };
        let Some(old) = self.old else { return status };
        if old.end().is_some() {
            status = old.clone();
        }
        status.restart_count = old.restart_count;
        status.last_state = Some(old.last_state.clone().unwrap_or_default());
        if self.restarting_all && old.waiting().is_none() {
            status.state = Some(waiting(REMOVED_FOR_RESTART, REMOVED));
            status.last_state = Some(ended(137, REMOVED_FOR_RESTART, REMOVED));
            status.restart_count = old.restart_count.saturating_add(1);
        } else if old.is_running() && old.last_end().is_none() {
            status.last_state = Some(ended(137, STATUS_UNKNOWN, VANISHED));
            status.restart_count = old.restart_count.saturating_add((!self.inputs.is_deleted()).into());
        }
        status
    }

    fn mounts(&self) -> Option<Vec<v1::VolumeMountStatus>> {
        if !self.inputs.enables(Gate::RecursiveReadOnlyMounts) {
            return None;
        }
        let SyncInputs { node, handler, .. } = self.inputs;
        let supported = matches!(
            node.handler_support(*handler, |features| features.recursive_read_only_mounts),
            Support::Yes | Support::Unknown
        );
        let mount = |mount: &v1::VolumeMount| {
            let recursive = supported && matches!(mount.recursive_read_only.text(), "Enabled" | "IfPossible");
            v1::VolumeMountStatus {
                name: mount.name.clone(),
                mount_path: mount.mount_path.clone(),
                read_only: mount.read_only.filter(|on| *on),
                recursive_read_only: mount
                    .read_only
                    .on()
                    .then(|| if recursive { "Enabled" } else { "Disabled" }.into()),
                ..Default::default()
            }
        };
        list(self.spec.volume_mounts.items().iter().map(mount).collect())
    }

    fn of_instance(&self, instance: &Instance) -> v1::ContainerStatus {
        let inputs = self.inputs;
        let mut status = v1::ContainerStatus {
            name: self.spec.name.clone(),
            restart_count: instance.restart_count(),
            image: instance.image.image.clone(),
            image_id: instance.image_ref.clone(),
            container_id: Some(inputs.container_id(instance)),
            state: Some(self.state(instance)),
            last_state: Some(v1::ContainerState::default()),
            user: user(inputs, instance),
            stop_signal: stop_signal(inputs, instance),
            ..Default::default()
        };
        if let Some(old) = self.old {
            self.carry_over(old, instance, &mut status);
        }
        resources::of_container(inputs, self.spec, instance, self.old_pod, &mut status);
        status
    }

    /// What the runtime cannot tell, or the kubelet does not trust it with.
    fn carry_over(&self, old: &v1::ContainerStatus, instance: &Instance, status: &mut v1::ContainerStatus) {
        let inputs = self.inputs;
        status.volume_mounts = old.volume_mounts.clone();
        if inputs.enables(Gate::ResourceHealthStatus) {
            status.allocated_resources_status = old.allocated_resources_status.clone();
        }
        // The kubelet collects the instance before this one only after it has seen this one exit.
        if old.is_running() && old.container_id == status.container_id && instance.state == State::Exited {
            status.last_state = old.last_state.clone().or(status.last_state.take());
        }
        let mut restarted_unseen = instance.state == State::Unknown && old.is_running();
        // Restarting all containers removes the instances that would tell of earlier runs.
        if inputs.enables(Gate::RestartAllContainersOnContainerExits) {
            let replaced = if old.container_id == status.container_id { None } else { old.end() };
            let terminated = replaced.or(old.last_end()).cloned();
            status.last_state = Some(v1::ContainerState { terminated, ..Default::default() });
            restarted_unseen |= status.is_running() && old.end().is_some() && old.restart_count >= status.restart_count;
            status.restart_count = status.restart_count.max(old.restart_count);
        }
        if restarted_unseen {
            status.restart_count = old.restart_count.saturating_add(1);
        }
        if status.is_running() && inputs.keeps_probe_results() {
            status.started = old.started;
        }
    }

    fn state(&self, instance: &Instance) -> v1::ContainerState {
        let started_at = Some(time(instance.started_at.second()));
        match instance.state {
            State::Running => {
                v1::ContainerState { running: Some(v1::ContainerStateRunning { started_at }), ..Default::default() }
            }
            State::Exited => {
                let end = v1::ContainerStateTerminated {
                    exit_code: instance.exit_code,
                    reason: text(&instance.reason),
                    message: self.exit_message(instance),
                    started_at,
                    finished_at: Some(time(instance.finished_at.second())),
                    container_id: Some(self.inputs.container_id(instance)),
                    signal: None,
                };
                v1::ContainerState { terminated: Some(end), ..Default::default() }
            }
            State::Unknown if self.old.is_some_and(ContainerView::is_running) => {
                ended(137, if self.restarting_all { REMOVED_FOR_RESTART } else { STATUS_UNKNOWN }, NOT_LOCATED)
            }
            State::Created | State::Unknown => waiting("", ""),
        }
    }

    fn exit_message(&self, instance: &Instance) -> Option<String> {
        let Some(file) = self.inputs.runtime.termination_messages.get(&instance.id) else {
            // crictl does not show the termination file, but the last status may have.
            let id = Some(self.inputs.container_id(instance));
            let reported = self.old.into_iter().flat_map(|old| old.end().into_iter().chain(old.last_end()));
            let known = reported.filter(|end| end.container_id == id).find_map(|end| end.message.clone());
            return known.or_else(|| text(&instance.message));
        };
        let tail =
            file.get(file.ceil_char_boundary(file.len().saturating_sub(TERMINATION_FILE_BYTES))..).unwrap_or_default();
        let separator = if instance.message.is_empty() || tail.is_empty() { "" } else { ": " };
        text(&format!("{}{separator}{tail}", instance.message))
    }
}

fn user(inputs: &SyncInputs, instance: &Instance) -> Option<v1::ContainerUser> {
    if !inputs.enables(Gate::SupplementalGroupsPolicy) || inputs.node.is_windows() {
        return None;
    }
    let linux = instance.user.as_ref()?.linux.as_ref().map(|user| v1::LinuxContainerUser {
        uid: user.uid.0,
        gid: user.gid.0,
        supplemental_groups: list(user.supplemental_groups.iter().map(|group| group.0).collect()),
    });
    Some(v1::ContainerUser { linux })
}

fn stop_signal(inputs: &SyncInputs, instance: &Instance) -> Option<String> {
    let name = instance.stop_signal.trim_start_matches("SIGNAL_");
    let reported = inputs.enables(Gate::ContainerStopSignals) && name.starts_with("SIG");
    reported.then(|| name.replace("PLUS", "+").replace("MINUS", "-"))
}
