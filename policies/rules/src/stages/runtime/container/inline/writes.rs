//! The places in a container that cannot be written to, and who owns the others.

use super::fault::Fault;
use crate::base::prelude::*;
use crate::model::capabilities;
use crate::stages::runtime::container::files::{Mount, Place};
use crate::stages::runtime::container::item::{Item, below, clean};
use crate::stages::runtime::container::process::Process;

/// The drivers whose volumes are disks, on which the node's own kernel decides who may do what.
const DISK_DRIVERS: [&str; 7] = [
    "cinder.csi.openstack.org",
    "disk.csi.azure.com",
    "ebs.csi.aws.com",
    "ebs.csi.eks.amazonaws.com",
    "kubernetes.io/aws-ebs",
    "pd.csi.storage.gke.io",
    "rancher.io/local-path",
];

/// Where an absolute path leads. The script may have changed its folder, so no other is judged.
fn place<'a>(process: &Process<'a>, path: &str) -> Option<Place<'a>> {
    process.files.find(Some(path).filter(|path| path.starts_with('/'))?).ok()
}

fn volume_of<'a>(process: &Process<'a>, mount: &Mount) -> Option<&'a v1::Volume> {
    process.context.pod.volume(&mount.written?.1.name)
}

/// Whether nothing is at a path. The runtime makes the working folder, even on a read-only root.
pub(super) fn is_absent(process: &Process, path: &str) -> bool {
    let working_dir = process.working_dir.and_then(|folder| place(process, folder));
    let is_made = |path: &str| working_dir.as_ref().is_some_and(|it| below(&it.path, path).is_some());
    place(process, path).is_some_and(|it| matches!(it.item, Item::Absent) && !is_made(&it.path))
}

/// Why `tool` cannot write to a path. It is empty for the shell's own redirection.
pub(super) fn refusal(process: &Process, tool: &str, path: &str) -> Option<Fault> {
    // Such a container can mount anything afresh.
    if process.identity.has(u8::try_from(capabilities::number("SYS_ADMIN")?).ok()?) {
        return None;
    }
    let security = process.context.container.security_context.as_ref();
    let is_sealed = security.is_some_and(|it| it.read_only_root_filesystem.on());
    // Looking a path up costs reading the image, so that is left for where it can matter.
    if !is_sealed && process.files.mount_of(&clean(path)).is_none() {
        return None;
    }
    let place = place(process, path)?;
    let (cause, fix) = match process.files.mount_of(&place.path) {
        // A path of which nothing is known may be a link into a volume.
        None if is_sealed && !matches!(place.item, Item::Unknown) => {
            (format!("{path} lies on the read-only root"), "Mount an emptyDir there, or write to a volume.")
        }
        Some(mount) if is_read_only(process, mount) => (
            format!("{path} lies in the read-only mount at {}", mount.at),
            "Copy the files to an emptyDir, and work there.",
        ),
        // A runtime can be set to leave the container's own cgroup writable.
        Some(_) if below(&place.path, "/sys/fs/cgroup").is_some() => return None,
        Some(Mount { written: None, at, .. })
            if (at == "/sys" || (at == "/proc" && below(&place.path, "/proc/sys").is_some()))
                && security.is_none_or(|it| it.proc_mount.text() != "Unmasked") =>
        {
            let fix = "Make this container privileged, or use securityContext.sysctls or the node's own settings.";
            ("Only a privileged container may change the kernel's settings".into(), fix)
        }
        _ => return None,
    };
    Some(read_only(tool, cause, fix))
}

/// Why `tool` cannot change all that lies below a folder.
pub(super) fn refusal_below(process: &Process, tool: &str, path: &str) -> Option<Fault> {
    let folder = clean(Some(path).filter(|path| path.starts_with('/'))?);
    let mut mounts = process.files.mounts.iter();
    let mount = mounts.find(|mount| below(&mount.at, &folder).is_some() && is_read_only(process, mount))?;
    refusal(process, tool, &mount.at)?;
    let cause = format!("{path} holds the read-only mount at {}", mount.at);
    Some(read_only(tool, cause, "Leave that mount out of this container, or name only the writable folders."))
}

fn read_only(tool: &str, cause: String, fix: &'static str) -> Fault {
    Fault::new(format!("{tool}{}… Read-only file system", if tool.is_empty() { "" } else { ": " }), cause, fix)
}

/// Whether all of a mount is read-only. A host's folder may hold devices, and mounts of its own that are writable.
fn is_read_only(process: &Process, mount: &Mount) -> bool {
    mount.is_read_only && volume_of(process, mount).is_some_and(|volume| volume.host_path.is_none())
}

/// Whether a path is the top of an emptyDir that no earlier container could write to, and so belongs to root.
pub(super) fn is_new_empty_dir(process: &Process, path: &str) -> bool {
    let path = clean(path);
    process.files.mount_of(&path).is_some_and(|mount| {
        mount.at == path
            && mount.contents.is_all_known()
            && volume_of(process, mount).is_some_and(|volume| volume.empty_dir.is_some())
    })
}

/// Whether a path is known to lie on one of the node's own file systems. A file server has rules of its own for owners.
pub(super) fn is_on_the_node(process: &Process, path: &str) -> bool {
    let Some(place) = place(process, path) else { return false };
    let Some(mount) = process.files.mount_of(&place.path) else { return !matches!(place.item, Item::Unknown) };
    let (objects, namespace) = (&process.context.cluster.objects, process.context.pod.namespace());
    let is_a_disk = |claim: &str| match objects.likely_volumes(namespace, claim).as_slice() {
        [] => objects.provisioner_of_claim(namespace, claim).is_some_and(|it| DISK_DRIVERS.contains(&it)),
        volumes => volumes.iter().all(|spec| {
            let is_of_a_disk_driver = spec.csi.as_ref().is_some_and(|csi| DISK_DRIVERS.contains(&csi.driver.as_str()));
            spec.host_path.is_some() || spec.local.is_some() || is_of_a_disk_driver
        }),
    };
    volume_of(process, mount).is_some_and(|volume| {
        volume.empty_dir.is_some()
            || volume.host_path.is_some()
            || volume.persistent_volume_claim.as_ref().is_some_and(|it| is_a_disk(&it.claim_name))
    })
}
