//! The `options` argument. Unknown keys are ignored, so that newer hosts can call older components.

use serde::Deserialize;
use serde_json::Value;

use crate::json;
use crate::prelude::*;
use crate::report::InputError;
use crate::versions::{GateSettings, Version};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Options {
    namespace: Option<String>,
    /// Objects and host paths that are not given are really missing.
    pub complete: bool,
    /// Objects that a host looked for and did not find.
    missing: Vec<Missing>,
    /// Of the stock node, and of nodes that state none.
    pub kubelet_version: Option<Version>,
    /// The node or pool that a single pod is judged on.
    pub node: Option<String>,
    pub now: Option<k8s_openapi::apimachinery::pkg::apis::meta::v1::Time>,
    /// Also note what is assumed to exist.
    pub verbose: bool,
    pub waivers: Vec<Waiver>,
    pub custom_kinds: Vec<CustomKind>,
    pub what_if: Option<WhatIf>,
}

#[derive(Clone, Debug, Deserialize)]
struct Missing {
    kind: String,
    name: String,
}

/// Absent selectors match every workload.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Waiver {
    pub rule: String,
    pub reason: String,
    pub kind: Option<String>,
    pub namespace: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct CustomKind {
    pub group: Option<String>,
    pub kind: String,
    /// The dotted path of its pod template.
    pub template: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct WhatIf {
    pub host_users: Option<bool>,
    pub kubelet_version: Option<Version>,
    pub feature_gates: GateSettings,
    pub restart: bool,
}

impl Options {
    pub fn read(value: &Value) -> Result<Self, InputError> {
        json::read(value, "").map_err(|error| error.within("options"))
    }

    /// Whether something that was not given is really missing. If not, it is assumed to exist.
    pub fn is_missing(&self, kind: &str, name: &str) -> bool {
        self.complete || self.missing.iter().any(|missing| missing.kind == kind && missing.name == name)
    }

    /// The namespace of objects that name none.
    pub fn namespace(&self) -> &str {
        self.namespace.given().unwrap_or("default")
    }
}
