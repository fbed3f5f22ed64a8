//! Short ways of reading and making the parts of a PodStatus.

pub(super) use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;

use crate::base::prelude::*;

pub(super) const PENDING: &str = "Pending";
pub(super) const RUNNING: &str = "Running";
pub(super) const SUCCEEDED: &str = "Succeeded";
pub(super) const FAILED: &str = "Failed";

pub(super) const STATUS_UNKNOWN: &str = "ContainerStatusUnknown";
pub(super) const NOT_LOCATED: &str = "The container could not be located when the pod was terminated";

pub(super) fn is_terminal(phase: &str) -> bool {
    phase == SUCCEEDED || phase == FAILED
}

/// A time in whole seconds, as the API keeps it.
pub(super) fn time(second: i64) -> Time {
    Time(Timestamp::from_second(second).unwrap_or_default())
}

/// The text, unless it is empty, which Go leaves out.
pub(super) fn text(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.into())
}

pub(super) fn list<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

pub(super) fn waiting(reason: &str, message: &str) -> v1::ContainerState {
    let waiting = v1::ContainerStateWaiting { reason: text(reason), message: text(message) };
    v1::ContainerState { waiting: Some(waiting), ..Default::default() }
}

/// An end that the kubelet infers, since the runtime reports none.
pub(super) fn ended(exit_code: i32, reason: &str, message: &str) -> v1::ContainerState {
    let end =
        v1::ContainerStateTerminated { exit_code, reason: text(reason), message: text(message), ..Default::default() };
    v1::ContainerState { terminated: Some(end), ..Default::default() }
}

pub(super) trait ContainerView {
    fn is_running(&self) -> bool;
    fn waiting(&self) -> Option<&v1::ContainerStateWaiting>;
    fn end(&self) -> Option<&v1::ContainerStateTerminated>;
    /// How the instance before this one ended.
    fn last_end(&self) -> Option<&v1::ContainerStateTerminated>;
}

impl ContainerView for v1::ContainerStatus {
    fn is_running(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.running.is_some())
    }

    fn waiting(&self) -> Option<&v1::ContainerStateWaiting> {
        self.state.as_ref()?.waiting.as_ref()
    }

    fn end(&self) -> Option<&v1::ContainerStateTerminated> {
        self.state.as_ref()?.terminated.as_ref()
    }

    fn last_end(&self) -> Option<&v1::ContainerStateTerminated> {
        self.last_state.as_ref()?.terminated.as_ref()
    }
}

pub(super) trait StatusView {
    fn is_terminal(&self) -> bool;
    /// Init, regular and ephemeral containers.
    fn containers(&self) -> impl Iterator<Item = &v1::ContainerStatus>;
    fn condition(&self, kind: &str) -> Option<&v1::PodCondition>;

    fn container(&self, name: &str) -> Option<&v1::ContainerStatus> {
        self.containers().find(|container| container.name == name)
    }

    fn holds(&self, condition: &str) -> bool {
        self.condition(condition).is_some_and(|condition| condition.status == "True")
    }
}

impl StatusView for v1::PodStatus {
    fn is_terminal(&self) -> bool {
        is_terminal(self.phase.text())
    }

    fn containers(&self) -> impl Iterator<Item = &v1::ContainerStatus> {
        [&self.init_container_statuses, &self.container_statuses, &self.ephemeral_container_statuses]
            .into_iter()
            .flatten()
            .flatten()
    }

    fn condition(&self, kind: &str) -> Option<&v1::PodCondition> {
        self.conditions.items().iter().find(|condition| condition.type_ == kind)
    }
}
