//! One workload on the pools of one fleet, and the pools themselves.

use crate::finding::Finding;
use crate::json::Json;
use crate::options::Delivery;
use crate::prelude::*;
use crate::words::{Novelty, Outcome, Readiness, Stage, State, Verdict};

/// Judges one object's pod on every pool that it reaches.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CheckRequest {
    /// A workload, or any other object.
    pub object: Json,
    /// How it is applied.
    #[serde(default, skip_serializing_if = "is_default")]
    pub release: Delivery,
}

/// What becomes of one object.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CheckAnswer {
    /// Null if the object makes no pod and is sound.
    pub workload: Option<Workload>,
}

/// An object that makes pods, and what becomes of them.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Workload {
    /// The object's kind.
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    /// The object's name.
    pub name: String,
    /// How it stands to what runs now. Absent if nobody said what does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Novelty>,
    /// The sum over its pools.
    pub verdict: Verdict,
    /// The word to show. The component always gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// What holds whatever the pool, such as why no pool is reachable.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// The reachable pools.
    #[serde(default)]
    pub pools: Vec<PoolDecision>,
}

/// The fate of a workload's pod on one pool.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, schemars(extend("x-embeds" = "Decision")))]
pub struct PoolDecision {
    /// The pool's name.
    pub name: String,
    /// The pod's fate. In JSON its keys stand beside `name`.
    #[serde(flatten)]
    pub decision: Decision,
}

/// The fate of one pod on one node: the first objection, and everything behind it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Decision {
    /// How far the API server and the kubelet let the pod get.
    pub outcome: Outcome,
    /// Whether the pod starts. Null if a fact that nobody gave would decide.
    pub starts: Option<bool>,
    /// Who stops the pod first, if anyone does.
    pub stage: Option<Stage>,
    /// The word to show. The component always gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The first objection's reason, as Kubernetes reports it. Empty if there is none.
    #[serde(default)]
    pub reason: String,
    /// The first objection's message.
    #[serde(default)]
    pub message: String,
    /// Everything that the rules have to say.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// Tells whether a pod gets past the API server and the kubelet's admission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct AdmitRequest {
    /// A Pod, or any workload.
    pub object: Json,
}

/// Tells what the change in the option `whatIf` does to one object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct WhatIfRequest {
    /// The object as it is now. Without the key, `after` is new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Json>,
    /// The object as it renders for the changed control plane, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Json>,
    /// How it is applied.
    #[serde(skip_serializing_if = "is_default")]
    pub release: Delivery,
}

/// What a change does to one object.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct WhatIfAnswer {
    /// Null if the object makes no pod and is sound, or is a pod that has ended.
    pub workload: Option<Comparison>,
}

/// A workload before and after a change.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    /// The object's kind.
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    /// The object's name.
    pub name: String,
    /// What the difference means.
    pub readiness: Readiness,
    /// The verdict without the change.
    pub before: Verdict,
    /// The verdict with it.
    pub after: Verdict,
    /// What holds after the change, whatever the pool.
    pub findings: Vec<Finding>,
    /// The pools that it reaches before or after.
    pub pools: Vec<PoolComparison>,
}

/// A workload's pod on one pool, before and after a change.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PoolComparison {
    /// The pool's name.
    pub name: String,
    /// What the difference means.
    pub readiness: Readiness,
    /// The outcome without the change. Null if the pool is out of reach.
    pub before: Option<Outcome>,
    /// The outcome with it.
    pub after: Option<Outcome>,
    /// What the change brings.
    pub findings: Vec<Finding>,
}

/// Asks for the groups of like nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PoolsRequest {}

/// A fleet's pools.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PoolsAnswer {
    /// Every pool, by name.
    pub pools: Vec<Pool>,
    /// What is wrong with the cluster's description, and belongs to no pool.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

/// Like nodes, judged once.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Pool {
    /// Its name, unique in the fleet.
    pub name: String,
    /// What pools share that differ only by zone or size.
    #[serde(default)]
    pub group: String,
    /// How many nodes it has. May be 0.
    pub count: u32,
    /// `linux` or `windows`.
    pub os: String,
    /// The version of its kubelets.
    pub kubelet_version: String,
    /// Whether the nodes themselves are ready for the change in the option `whatIf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub readiness: Option<Readiness>,
    /// What is wrong with the nodes themselves, and what was assumed of them. What a change brings comes first.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// Asks what Helm would learn of the control plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CapabilitiesRequest {}

/// The control plane before and after a change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct CapabilitiesAnswer {
    /// The control plane as it is.
    pub now: Capabilities,
    /// The control plane after the change in the option `whatIf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changed: Option<Capabilities>,
}

/// What a control plane serves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    /// Such as `1.34.3`. The patch number is 0 if nobody gave one.
    pub version: String,
    /// Each `group/version` and `group/version/Kind` that it serves by default.
    pub api_versions: Vec<String>,
}

/// Writes the fleet as a cluster file, with one object for each pool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SnapshotRequest {
    /// Further objects, such as those of `gather`. Each is cut down to what the rules read, and stands after the pools.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Json>,
}

/// A cluster file.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct SnapshotAnswer {
    /// Its objects.
    pub objects: Vec<Json>,
}
