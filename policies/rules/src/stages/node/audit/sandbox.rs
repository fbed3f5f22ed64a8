//! What the runtime built for a pod, as the agent saw it.

use core::fmt;

use serde::Deserialize;

use crate::base::prelude::*;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Sandbox {
    /// The runtime's name, such as `containerd` or `cri-o`.
    pub runtime: String,
    /// The sandbox's OCI namespace list. Empty if the runtime did not say, as for a sandbox that has stopped.
    pub namespaces: Vec<Namespace>,
    /// The namespaces of the container that is being created, if one is.
    pub container_namespaces: Vec<Namespace>,
    /// What the kernel says of the pause process.
    pub id_maps: Option<IdMaps>,
    /// What the kubelet asked of the runtime.
    pub requested_id_maps: Option<IdMaps>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Namespace {
    pub r#type: String,
    /// An existing namespace to join. Without it the runtime makes a new one.
    pub path: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct IdMaps {
    pub uids: Vec<IdRange>,
    pub gids: Vec<IdRange>,
}

#[derive(Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct IdRange {
    pub container_id: u32,
    pub host_id: u32,
    pub length: u32,
}

impl Sandbox {
    /// Whether the sandbox or the container is known to be left in the host's namespace of this type.
    pub fn shares_with_host(&self, r#type: &str) -> bool {
        let lacks = |list: &[Namespace]| !list.is_empty() && !list.iter().any(|entry| entry.r#type == r#type);
        lacks(&self.namespaces) || lacks(&self.container_namespaces)
    }

    /// Whether the sandbox is known to have its own namespace of this type.
    ///
    /// A container's list cannot tell, since it joins the sandbox's namespaces whoever owns them.
    /// Nor can a path, except from containerd: another runtime may pin the host's namespace at one.
    pub fn has_own(&self, r#type: &str) -> bool {
        let is_own = |entry: &Namespace| entry.path.is_empty() || self.runtime == "containerd";
        self.namespaces.iter().any(|entry| entry.r#type == r#type && is_own(entry))
    }

    /// Whether the pod is known to run in the host's user namespace.
    pub fn has_host_users(&self) -> bool {
        let is_identity = |maps: &IdMaps| maps.uids == [IdRange { container_id: 0, host_id: 0, length: u32::MAX }];
        self.shares_with_host("user") || self.id_maps.as_ref().is_some_and(is_identity)
    }
}

/// Writes a line of `uid_map`.
impl fmt::Display for IdRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.container_id, self.host_id, self.length)
    }
}
