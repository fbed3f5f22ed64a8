//! What the kubelet writes to `pod.status`.

use crate::finding::Finding;
use crate::json::Json;
use crate::prelude::*;

/// Computes the status that the kubelet settles on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StatusRequest {
    /// The Pod, with its present status.
    pub object: Json,
    /// What the container runtime reports of it.
    pub runtime: Json,
}

/// Puts back into a new status what the kubelet would have kept of the old.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PreserveRequest {
    /// The PodStatus so far.
    pub old_status: Json,
    /// The PodStatus that is to replace it.
    pub new_status: Json,
}

/// A PodStatus, and why it is what it is.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct StatusReport {
    /// The PodStatus.
    pub status: Value,
    /// What the rules have to say of it.
    pub findings: Vec<Finding>,
}
