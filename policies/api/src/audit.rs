//! The node agent's questions.

use crate::finding::Finding;
use crate::json::Json;
use crate::prelude::*;

/// Tells whether the sandbox that the runtime built is what the pod asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct AuditRequest {
    /// The Pod.
    pub object: Json,
    /// What the runtime built.
    pub sandbox: Sandbox,
    /// Whether a container may be refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: AuditMode,
    /// The namespaces in which none is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exempt_namespaces: Vec<String>,
}

words! {
    /// What the agent does about a sandbox that lacks the isolation that its pod asked for.
    #[derive(Default)]
    AuditMode {
        #[default]
        /// It reports that.
        Audit = "audit",
        /// It also refuses the pod's containers.
        Enforce = "enforce",
    }
}

/// What the runtime built for a pod.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Sandbox {
    /// Such as `containerd` or `cri-o`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub runtime: String,
    /// The sandbox's OCI namespace list. Empty if the runtime did not say, as for a sandbox that has stopped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub namespaces: Vec<LinuxNamespace>,
    /// That of the container that is being created, if one is.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub container_namespaces: Vec<LinuxNamespace>,
    /// What the kernel says of the pause process.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id_maps: Option<IdMaps>,
    /// What the kubelet asked of the runtime.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requested_id_maps: Option<IdMaps>,
}

/// One entry of an OCI namespace list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LinuxNamespace {
    /// Such as `user`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub r#type: String,
    /// An existing namespace to join. Without it the runtime makes a new one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub path: String,
}

/// The ID maps of a user namespace.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct IdMaps {
    /// The lines of `uid_map`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub uids: Vec<IdRange>,
    /// The lines of `gid_map`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gids: Vec<IdRange>,
}

/// One line of an ID map.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct IdRange {
    /// The first ID inside.
    #[serde(skip_serializing_if = "is_default")]
    pub container_id: u32,
    /// The first ID outside.
    #[serde(skip_serializing_if = "is_default")]
    pub host_id: u32,
    /// How many IDs follow from there.
    #[serde(skip_serializing_if = "is_default")]
    pub length: u32,
}

/// Writes it as a line of `uid_map`.
impl core::fmt::Display for IdRange {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "{} {} {}", self.container_id, self.host_id, self.length)
    }
}

/// What is wrong with a sandbox.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct AuditAnswer {
    /// What the rules have to say. No waiver applies.
    pub findings: Vec<Finding>,
    /// Why the container must not be created.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
}

/// Tells what is wrong with one node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct AuditNodeRequest {
    /// Its NodeFacts.
    pub facts: Json,
    /// Its Node.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Json>,
}

/// What is wrong with one node.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct AuditNodeAnswer {
    /// Its errors and warnings.
    pub findings: Vec<Finding>,
    /// Whether `podfate facts` exits 1.
    pub fails_the_run: bool,
}
