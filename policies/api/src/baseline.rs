//! The findings of an earlier run.

use crate::json::Json;
use crate::prelude::*;
use crate::words::Severity;

/// Turns a stored baseline or a report into the option `baseline`, and into a file for `--baseline`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct BaselineRequest {
    /// A file that `--write-baseline` wrote, or a report that `check -o json` wrote.
    pub document: Json,
    /// Whether to leave a report's messages out, as in a file that people review.
    #[serde(default, skip_serializing_if = "is_default")]
    pub without_messages: bool,
}

/// A baseline as it is stored.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    /// The format's version.
    pub api_version: String,
    /// Always `Baseline`.
    pub kind: String,
    /// The workloads and pools with findings, in an order that does not depend on the input's.
    pub workloads: Vec<BaselineEntry>,
}

/// A workload or a pool, with what was found in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct BaselineEntry {
    /// The workload's kind, or `NodePool`.
    pub kind: String,
    /// Empty for a pool.
    #[serde(default)]
    pub namespace: String,
    /// The workload's or the pool's name.
    pub name: String,
    /// Which of several workloads of this name is meant.
    #[serde(default)]
    pub place: Place,
    /// What was found.
    #[serde(default)]
    pub findings: Vec<KnownFinding>,
}

/// A finding that a baseline knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct KnownFinding {
    /// The rule's id.
    pub rule: String,
    /// The finding's field.
    pub field: String,
    /// The admission policy that objected. What another one says of the same field is a new finding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
    /// A finding that has become graver than this is a new one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub severity: Option<Severity>,
    /// The pools or groups on which it held. Without the key it holds on any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pools: Option<BTreeSet<String>>,
    /// A finding that quotes other values than this message is a new one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The waiver that covered it. Such a finding is not known, so it comes back when that expires.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
}

/// Tells workloads of one name apart. A key that one side lacks matches anything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Place {
    /// The cluster's name, in a run over several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    /// The release's environment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    /// The release's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub release: Option<String>,
    /// The chart, kustomization or folder, from the working folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}
