//! The reasons under which the runtime's failures show, and sentences that several rules share.

use crate::model::{Finding, Moment};

pub(super) const STAYS_CREATING: &str = "The pod stays in ContainerCreating while the kubelet retries without end.";
pub(super) const RUNTIME_FAILS: &str = "The kubelet admits the pod, and the runtime then fails to start it.";
pub(super) const START_ERROR: &str = "StartError";
pub(super) const CREATE_ERROR: &str = "CreateContainerError";

/// The reason of a container that exits at once after runc has handed over. Only its log has the message.
pub(super) const EXITED: &str = "Error";

/// Marks an error as one that keeps the runtime from making the sandbox.
pub(super) fn without_sandbox(error: Finding) -> Finding {
    error.reason("FailedCreatePodSandBox").at(Moment::Sandbox)
}
