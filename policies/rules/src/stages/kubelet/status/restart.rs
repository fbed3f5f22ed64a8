//! Whether a container runs again after it exits.

use super::cri::State;
use super::inputs::SyncInputs;
use super::view::{ContainerView, StatusView};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Gate;

pub(super) const ALL_RESTARTING: &str = "AllContainersRestarting";
/// The reason of a container that was removed so that all could start again.
pub(super) const REMOVED_FOR_RESTART: &str = "RestartingAllContainers";
const RESTART_ALL: &str = "RestartAllContainers";

pub(super) fn pod_policy(pod: &Pod) -> &str {
    pod.spec.restart_policy.given().unwrap_or("Always")
}

/// The action of the first rule that matches an exit code.
fn action(container: &v1::Container, exit_code: i32) -> Option<&str> {
    let matches = |rule: &&v1::ContainerRestartRule| {
        let codes = rule.exit_codes.as_ref();
        codes.is_some_and(|codes| codes.values.items().contains(&exit_code) == (codes.operator == "In"))
    };
    container.restart_policy_rules.items().iter().find(matches).map(|rule| rule.action.as_str())
}

impl SyncInputs<'_> {
    /// Whether a container restarts after this exit.
    ///
    /// Without `ContainerRestartRules` the pod's policy answers even for a sidecar.
    pub fn restarts_after(&self, container: &v1::Container, exit_code: i32) -> bool {
        let own = if self.enables(Gate::ContainerRestartRules) { container.restart_policy.given() } else { None };
        match own.unwrap_or(pod_policy(self.pod)) {
            _ if own.is_some() && action(container, exit_code).is_some() => true,
            "Never" => false,
            "OnFailure" => exit_code != 0,
            _ => true,
        }
    }

    /// Whether the kubelet wants a new instance of this container.
    pub fn wants_started(&self, container: &v1::Container) -> bool {
        match self.runtime.newest(&container.name) {
            _ if self.is_deleted() => false,
            Some(instance) if instance.state == State::Exited => self.restarts_after(container, instance.exit_code),
            instance => instance.is_none_or(|instance| instance.state != State::Running),
        }
    }

    pub fn can_restart_all(&self) -> bool {
        let mut rules = self.pod.containers().flat_map(|container| container.spec.restart_policy_rules.items());
        self.enables(Gate::RestartAllContainersOnContainerExits) && rules.any(|rule| rule.action == RESTART_ALL)
    }

    /// Whether an exit has set off a restart of every container.
    pub fn is_restarting_all(&self, old: &v1::PodStatus) -> bool {
        let set_off = |container: &v1::Container| {
            let Some(exit_code) = self.runtime.newest(&container.name).and_then(|instance| instance.exit()) else {
                return false;
            };
            let reported = old.container(&container.name).and_then(ContainerView::end).map(|end| end.exit_code);
            [exit_code].into_iter().chain(reported).any(|code| action(container, code) == Some(RESTART_ALL))
        };
        self.can_restart_all()
            && (old.holds(ALL_RESTARTING) || self.pod.containers().any(|container| set_off(container.spec)))
    }
}
