//! What is known of a sandbox from what the agent saw.

use podfate_api::{IdMaps, IdRange, LinuxNamespace, Sandbox};

/// Whether the sandbox or the container is known to be left in the host's namespace of this type.
pub(super) fn shares_with_host(sandbox: &Sandbox, r#type: &str) -> bool {
    let lacks = |list: &[LinuxNamespace]| !list.is_empty() && !list.iter().any(|entry| entry.r#type == r#type);
    lacks(&sandbox.namespaces) || lacks(&sandbox.container_namespaces)
}

/// Whether the sandbox is known to have its own namespace of this type.
///
/// A container's list cannot tell, since it joins the sandbox's namespaces whoever owns them.
/// Nor can a path, except from containerd: another runtime may pin the host's namespace at one.
pub(super) fn has_own(sandbox: &Sandbox, r#type: &str) -> bool {
    let is_own = |entry: &LinuxNamespace| entry.path.is_empty() || sandbox.runtime == "containerd";
    sandbox.namespaces.iter().any(|entry| entry.r#type == r#type && is_own(entry))
}

/// Whether the pod is known to run in the host's user namespace.
pub(super) fn has_host_users(sandbox: &Sandbox) -> bool {
    let is_identity = |maps: &IdMaps| maps.uids == [IdRange { container_id: 0, host_id: 0, length: u32::MAX }];
    shares_with_host(sandbox, "user") || sandbox.id_maps.as_ref().is_some_and(is_identity)
}
