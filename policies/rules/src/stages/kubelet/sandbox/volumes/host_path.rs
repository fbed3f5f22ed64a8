//! A hostPath volume's type, against what the node's facts say lies at its path.

use super::paths;
use crate::base::prelude::*;
use crate::cluster::{Machine, Os};
use crate::stages::kubelet::pod_sync::PodSync;

/// Whether the path is a directory, or `None` if the facts do not have it.
pub(crate) fn is_directory(machine: &Machine, path: &str) -> Option<bool> {
    let clean = |path: &str| paths::join(machine.os, &[path]);
    let (path, facts) = (clean(path), &machine.facts);
    let is_within = |known: &String| {
        clean(known).strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
    };
    if facts.host_files.iter().any(|file| clean(file) == path) {
        return Some(false);
    }
    (path == "/" || facts.host_directories.iter().chain(&facts.host_files).any(is_within)).then_some(true)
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
        None if kind.ends_with("OrCreate") => false,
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
