//! How far a pod gets, and who stops it.

use serde::Serialize;

use super::Finding;
use crate::base::prelude::*;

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

/// A refusal by the API server or the kubelet, as the API would show it.
#[derive(Clone, Debug)]
pub(crate) struct Stop {
    pub outcome: Outcome,
    pub reason: String,
    pub message: String,
}

impl Stop {
    pub fn at(outcome: Outcome, error: &Finding) -> Self {
        Self { outcome, reason: error.reason.clone(), message: error.message.clone() }
    }
}

/// A step of a pod's start on its node, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moment {
    /// Or anything before it.
    Sandbox,
    InitContainer(usize),
    /// These do not wait for each other.
    Containers,
}
