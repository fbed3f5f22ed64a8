//! How far a pod gets, and who stops it.

use serde::Serialize;

/// What the API server and the kubelet do with one pod on one node, earliest refusal first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Invalid,
    Rejected,
    SandboxError,
    ContainerError,
    Unknown,
    Runs,
}

/// The five parties that can stop a pod, in the order in which it meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    ApiServer,
    /// `kubectl apply` succeeds, and the API server then refuses the pod that the controller makes.
    Controller,
    Scheduler,
    Kubelet,
    Runtime,
}

/// A step of a pod's start on its node, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    /// Admission, the volumes and the sandbox.
    Sandbox,
    /// The init container with this index.
    InitContainer(usize),
    /// The regular containers, which do not wait for each other.
    Containers,
}
