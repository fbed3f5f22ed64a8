//! What the runtime built for a pod.

use podfate_api::{IdMaps, IdRange, LinuxNamespace};
use serde::Deserialize;

use crate::host_files::HostFiles;

/// The pod that a sandbox belongs to, as the kubelet named it to the runtime.
#[derive(Clone, Debug, Default)]
pub struct PodRef {
    pub namespace: String,
    pub name: String,
    pub uid: String,
}

#[derive(Debug, Default)]
pub struct Sandbox {
    pub id: String,
    pub pod: PodRef,
    /// Of the pause process, or 0.
    pub pid: u32,
    pub runtime: String,
    /// Empty if the runtime did not say.
    pub namespaces: Vec<Namespace>,
    /// Those of the container that is being created, if one is.
    pub container_namespaces: Vec<Namespace>,
    /// What the kernel says.
    pub id_maps: Option<IdMaps>,
    /// What the kubelet asked of the runtime. Only CRI tells.
    pub requested_id_maps: Option<IdMaps>,
}

/// One entry of an OCI namespace list. NRI sends it as protobuf, and CRI as JSON.
#[derive(prost::Message, Deserialize)]
#[serde(default)]
pub struct Namespace {
    #[prost(string, tag = "1")]
    #[serde(rename = "type")]
    pub kind: String,
    #[prost(string, tag = "2")]
    pub path: String,
}

impl From<&Sandbox> for podfate_api::Sandbox {
    fn from(sandbox: &Sandbox) -> Self {
        let entry = |Namespace { kind, path }: &Namespace| LinuxNamespace { r#type: kind.clone(), path: path.clone() };
        Self {
            runtime: sandbox.runtime.clone(),
            namespaces: sandbox.namespaces.iter().map(entry).collect(),
            container_namespaces: sandbox.container_namespaces.iter().map(entry).collect(),
            id_maps: sandbox.id_maps.clone(),
            requested_id_maps: sandbox.requested_id_maps.clone(),
        }
    }
}

impl Sandbox {
    /// The pause process's ID maps, if that process can be seen.
    pub fn read_id_maps(&self, host: &HostFiles) -> Option<IdMaps> {
        let read = |file| host.read(&format!("/proc/{}/{file}", self.pid)).ok();
        let maps = IdMaps { uids: parse_id_map(&read("uid_map")?)?, gids: parse_id_map(&read("gid_map")?)? };
        // The number may have been reused, or mean another process in this PID namespace.
        (!self.id.is_empty() && read("cgroup")?.contains(&self.id)).then_some(maps)
    }
}

fn parse_id_map(text: &str) -> Option<Vec<IdRange>> {
    let range = |line: &str| {
        let mut numbers = line.split_whitespace().map(|number| number.parse().ok());
        Some(IdRange { container_id: numbers.next()??, host_id: numbers.next()??, length: numbers.next()?? })
    };
    text.lines().map(range).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host_files::staged;

    #[test]
    fn id_maps_count_only_if_the_process_is_the_sandbox() {
        let (_root, host) = staged(&[
            ("proc/7/uid_map", "         0     131072      65536\n"),
            ("proc/7/gid_map", "0 0 4294967295\n"),
            ("proc/7/cgroup", "0::/kubepods.slice/cri-containerd-abc123.scope\n"),
        ]);
        let maps = |id: &str, pid| Sandbox { id: id.into(), pid, ..Sandbox::default() }.read_id_maps(&host);
        let uids = vec![IdRange { container_id: 0, host_id: 131072, length: 65536 }];
        let gids = vec![IdRange { container_id: 0, host_id: 0, length: u32::MAX }];
        assert_eq!(maps("abc123", 7), Some(IdMaps { uids, gids }));
        assert_eq!(maps("def456", 7), None);
        assert_eq!(maps("abc123", 8), None);
    }
}
