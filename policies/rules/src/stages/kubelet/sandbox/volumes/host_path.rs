//! A hostPath volume's type, against what the node's facts say lies at its path.

use super::paths;
use crate::base::prelude::*;
use crate::cluster::{Machine, Os};
use crate::stages::kubelet::pod_sync::PodSync;

/// Whether the path is a directory, or `None` if the facts do not have it.
pub(crate) fn is_directory(machine: &Machine, path: &str) -> Option<bool> {
    let (wanted, facts) = (paths::identity(machine.os, path), &machine.facts);
    let is_within = |known: &String| paths::identity(machine.os, known).starts_with(&wanted);
    if facts.host_files.iter().any(|file| paths::identity(machine.os, file) == wanted) {
        return Some(false);
    }
    let is_root = wanted == paths::identity(machine.os, "/");
    (is_root || facts.host_directories.iter().chain(&facts.host_files).any(is_within)).then_some(true)
}

/// Why the kubelet cannot create a missing file: it makes no directory for it, unless another volume asks for that.
fn creation_error(sync: &PodSync, path: &str) -> Option<String> {
    let os = sync.node.os;
    let parent = paths::join(os, &[path, ".."]);
    let creates_parent = |host: &v1::HostPathVolumeSource| {
        host.type_.text() == "DirectoryOrCreate"
            && paths::identity(os, &host.path).starts_with(&paths::identity(os, &parent))
    };
    let is_missing = sync.cluster.has_all_host_paths(&sync.node)
        && is_directory(&sync.node, &parent).is_none()
        && !sync.pod.used_volumes().filter_map(|(_, volume)| volume.host_path.as_ref()).any(creates_parent);
    let cause =
        if os == Os::Windows { "The system cannot find the path specified." } else { "no such file or directory" };
    is_missing.then(|| format!("open {path}: {cause}"))
}

pub(super) fn error(sync: &mut PodSync, host: &v1::HostPathVolumeSource, field: LazyPath) -> Option<String> {
    let path = &host.path;
    if paths::has_backstep(sync.node.os, path) {
        return Some(format!("invalid HostPath `{path}`: must not contain '..'"));
    }
    let kind = host.type_.given()?;
    let wanted = match kind {
        "Directory" | "DirectoryOrCreate" => "directory",
        "File" | "FileOrCreate" => "file",
        "Socket" => "socket file",
        "CharDevice" => "character device",
        _ => "block device",
    };
    let fails = match is_directory(&sync.node, path) {
        Some(is_directory) => is_directory != (wanted == "directory"),
        None if kind == "FileOrCreate" => return creation_error(sync, path),
        None if kind == "DirectoryOrCreate" => false,
        None if sync.cluster.has_all_host_paths(&sync.node) => true,
        None => {
            sync.assume("host path", path, field);
            false
        }
    };
    fails.then(|| format!("hostPath type check failed: {path} is not a {wanted}"))
}

pub(super) fn fix(os: Os, host: &v1::HostPathVolumeSource) -> &'static str {
    if paths::has_backstep(os, &host.path) {
        "Write the path without .. in it."
    } else {
        "Create the path on the node, or change the volume's type."
    }
}
