//! A pod in a user namespace gets each of its mounts ID-mapped, which the kernel can do only for some file systems.

use super::wording::RUNTIME_FAILS;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::{Machine, NodeContext};
use crate::model::pod::TOKEN_VOLUME_PREFIX;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static UNSUPPORTED: Rule = Rule {
    id: "idmap-unsupported",
    source: Source::Runtime,
    summary: "A user namespace needs ID-mapped mounts, which the kernel or a volume's file system lacks.",
    help: "
        With `hostUsers: false` the runtime shifts the file owners of every mount into the pod's range of IDs. Linux
        can do that for ext4 and XFS from 5.12 and for tmpfs from 6.3, and not for NFS. Secrets and the service
        account's token are on tmpfs, so nearly every pod needs 6.3. The container fails to start with `failed to set
        MOUNT_ATTR_IDMAP`. Use a newer kernel, or do without the volume or the user namespace.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: nginx}]
        ",
    )
    .on_pool(
        "
        facts:
          runtime: {handlers: [{name: '', features: {userNamespaces: true}}]}
          kernelVersion: 5.15.0  # wrong
          kernelVersion: 6.8.0  # right
        ",
    ),
    upstream: Some("runc/libcontainer/mount_linux.go: mountFd"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The first kernel with ID-mapped mounts of each file system.
const IDMAP_SINCE: &[(&str, (u32, u32))] =
    &[("ext4", (5, 12)), ("xfs", (5, 12)), ("btrfs", (5, 15)), ("tmpfs", (6, 3)), ("ceph", (6, 7))];
const NO_IDMAP: &[&str] = &["nfs", "cifs", "proc", "sysfs"];
/// Stands for the file system of the kubelet's directory, whose files every container mounts.
const DISK: &str = "ext4";
/// A part of a CSI driver's name, and the file system that it gives away.
const DRIVERS: &[(&str, &str)] = &[
    ("nfs", "nfs"),
    ("efs.", "nfs"),
    ("filestore.", "nfs"),
    ("smb.", "cifs"),
    ("file.csi.azure", "cifs"),
    ("cephfs", "ceph"),
];

pub(super) fn check(context: &NodeContext, findings: &mut Vec<Finding>) {
    if let Some(finding) = check_kernel(&context.node) {
        return findings.push(finding);
    }
    findings.extend(context.pod.used_volumes().filter_map(|(index, volume)| check_volume(context, index, volume)));
}

fn check_kernel(machine: &Machine) -> Option<Finding> {
    let field = path!(spec.hostUsers);
    match has_idmap(DISK, machine) {
        Some(true) => None,
        Some(false) => {
            let finding = UNSUPPORTED.error(field, format!("{} has no ID-mapped mounts", kernel_name(machine)));
            Some(finding.consequence(RUNTIME_FAILS).fix("Use nodes with kernel 6.3 or later."))
        }
        None => {
            let message = format!("{} may lack ID-mapped mounts", kernel_name(machine));
            Some(UNSUPPORTED.unknown(&facts::IDMAP_FILESYSTEMS, field, message))
        }
    }
}

fn check_volume(context: &NodeContext, index: usize, volume: &v1::Volume) -> Option<Finding> {
    let (field, what) = if volume.name.starts_with(TOKEN_VOLUME_PREFIX) {
        (path!(spec.hostUsers), "the service account's token".into())
    } else {
        (path!(spec.volumes[index]), format!("volume {}", volume.name))
    };
    let Some(filesystem) = filesystem(volume, context) else {
        let message = format!("the file system of {what} is assumed to have ID-mapped mounts");
        return Some(UNSUPPORTED.assumption(&facts::VOLUME_FILESYSTEM, field, message));
    };
    let node = context.node;
    let message =
        |verb: &str| format!("{what} is on {filesystem}, of which {} {verb} no ID-mapped mounts", kernel_name(&node));
    match has_idmap(filesystem, &node) {
        Some(true) => None,
        Some(false) => {
            let fix = match first_kernel(filesystem) {
                Some((major, minor)) if !node.kernel_is_at_least(major, minor) => {
                    format!("Use nodes with kernel {major}.{minor} or later.")
                }
                _ => "Remove the volume or hostUsers.".into(),
            };
            let account = volume.name.starts_with(TOKEN_VOLUME_PREFIX).then(|| path!(serviceAccount));
            Some(UNSUPPORTED.error(field, message("has")).depending_on(account).consequence(RUNTIME_FAILS).fix(fix))
        }
        None => Some(UNSUPPORTED.unknown(&facts::IDMAP_FILESYSTEMS, field, message("may have"))),
    }
}

fn kernel_name(machine: &Machine) -> String {
    if machine.kernel().is_empty() { "the kernel".into() } else { format!("kernel {}", machine.kernel()) }
}

fn first_kernel(filesystem: &str) -> Option<(u32, u32)> {
    IDMAP_SINCE.iter().find(|(name, _)| *name == filesystem).map(|(_, kernel)| *kernel)
}

/// Whether a file system has ID-mapped mounts. `None` where the kernel's version cannot tell.
fn has_idmap(filesystem: &str, machine: &Machine) -> Option<bool> {
    if let Some(listed) = &machine.facts.idmap_filesystems {
        return Some(listed.iter().any(|name| name == filesystem || (filesystem == DISK && name != "tmpfs")));
    }
    if NO_IDMAP.contains(&filesystem) {
        return Some(false);
    }
    let (major, minor) = first_kernel(filesystem)?;
    if machine.kernel_is_at_least(major, minor) {
        return Some(true);
    }
    // Enterprise kernels get later features under an old version number.
    if machine.kernel().contains(".el") { None } else { Some(false) }
}

/// The file system of a volume. `None` where nobody said.
fn filesystem<'a>(volume: &'a v1::Volume, context: &NodeContext<'a>) -> Option<&'a str> {
    let is_memory = volume.empty_dir.as_ref().is_some_and(|it| it.medium.text() == "Memory");
    if is_memory || volume.secret.is_some() || volume.projected.is_some() || volume.downward_api.is_some() {
        return Some("tmpfs");
    }
    if let Some(host) = &volume.host_path {
        return Some(match host.path.split('/').find(|part| !part.is_empty()) {
            Some("proc") => "proc",
            Some("sys") => "sysfs",
            _ => DISK,
        });
    }
    if volume.empty_dir.is_some() || volume.config_map.is_some() || volume.image.is_some() {
        return Some(DISK);
    }
    if let Some(claim) = &volume.persistent_volume_claim {
        let bound = context.cluster.objects.volume_of_claim(context.pod.namespace(), &claim.claim_name)?;
        return of_persistent_volume(bound.spec.as_ref()?);
    }
    if volume.nfs.is_some() {
        return Some("nfs");
    }
    of_driver(&volume.csi.as_ref()?.driver)
}

fn of_persistent_volume(spec: &v1::PersistentVolumeSpec) -> Option<&str> {
    if let Some(csi) = &spec.csi {
        return of_driver(&csi.driver).or(csi.fs_type.given());
    }
    if spec.local.is_some() || spec.host_path.is_some() {
        return Some(DISK);
    }
    spec.nfs.is_some().then_some("nfs")
}

fn of_driver(driver: &str) -> Option<&'static str> {
    DRIVERS.iter().find(|(part, _)| driver.contains(part)).map(|(_, filesystem)| *filesystem)
}
