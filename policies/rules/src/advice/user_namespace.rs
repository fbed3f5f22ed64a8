//! What stands between a `hostUsers: false` pod that the kubelet accepts and a working user namespace.

use crate::apiserver::plugins::TOKEN_VOLUME_PREFIX;
use crate::cluster::{Machine, facts};
use crate::pod::security::effective;
use crate::prelude::*;
use crate::report::{Finding, Rule, source};
use crate::sandbox::user_namespace::ids_per_pod;
use crate::trial::Trial;
use crate::versions::Change;

pub(crate) const IGNORED: Rule = Rule {
    id: "host-users-ignored",
    source: source::KUBELET,
    summary: "The node is Windows or its kubelet is older than 1.30, so `hostUsers: false` is ignored.",
};

pub(crate) const DISABLED: Rule = Rule {
    id: "user-namespaces-disabled",
    source: source::RUNTIME,
    summary: "The node's user.max_user_namespaces is 0, so the runtime cannot make a user namespace.",
};

pub(crate) const IDMAP: Rule = Rule {
    id: "idmap-unsupported",
    source: source::RUNTIME,
    summary: "A user namespace needs ID-mapped mounts, which the kernel or a volume's file system lacks.",
};

pub(crate) const UNMAPPED_ID: Rule = Rule {
    id: "id-outside-user-namespace",
    source: source::RUNTIME,
    summary: "A user or group ID is beyond the range that the pod's user namespace maps.",
};

const RUNTIME_FAILS: &str = "The kubelet admits the pod, and the runtime then fails to start it.";

/// The first kernel with ID-mapped mounts of each file system.
const IDMAP_SINCE: &[(&str, (u32, u32))] =
    &[("ext4", (5, 12)), ("xfs", (5, 12)), ("btrfs", (5, 15)), ("tmpfs", (6, 3)), ("ceph", (6, 7))];
const NO_IDMAP: &[&str] = &["nfs", "cifs", "proc", "sysfs"];
/// Stands for the file system of the kubelet's directory, whose files every container mounts.
const DISK: &str = "ext4";

pub(super) fn check(trial: &mut Trial) {
    let (pod, node) = (trial.pod, trial.node);
    if !pod.wants_user_namespace() {
        return;
    }
    let is_old = !node.kubelet.has(Change::HostUsersIsEnforced);
    let has_old_runtime = node.object.status.node_info.container_runtime_version.starts_with("containerd://1.6");
    if node.is_windows() || (is_old && (!node.makes_user_namespaces() || has_old_runtime)) {
        let (message, fix) = if node.is_windows() {
            ("a Windows kubelet ignores hostUsers".into(), "Add the nodeSelector kubernetes.io/os: linux.")
        } else {
            (
                format!("kubelet {} runs the pod without a user namespace", node.kubelet.version),
                "Upgrade the node to 1.30 or later.",
            )
        };
        let finding = IGNORED
            .warning("spec.hostUsers", message)
            .consequence("The pod runs with the host's users, and nothing says so.");
        return trial.add(finding.fix(fix));
    }
    if !node.makes_user_namespaces() {
        return;
    }
    match node.facts.max_user_namespaces {
        Some(0) => {
            let finding = DISABLED.error("spec.hostUsers", "user.max_user_namespaces is 0 on the node");
            trial.add(finding.consequence(RUNTIME_FAILS).fix("Raise that sysctl on the node to at least maxPods."));
        }
        None if !node.is_stock => {
            let finding = DISABLED.note("spec.hostUsers", "user.max_user_namespaces is assumed to be above 0");
            trial.add(finding.wanting(&facts::MAX_USER_NAMESPACES));
        }
        _ => {}
    }
    if let Some(finding) = super::node::check_id_range(&node) {
        trial.add(Finding { field: "spec.hostUsers".into(), ..finding });
    }
    check_ids(trial);
    check_mounts(trial);
}

fn check_ids(trial: &mut Trial) {
    let (pod, length) = (trial.pod, ids_per_pod(&trial.node));
    let mut ids = Vec::new();
    for slot in pod.containers() {
        ids.extend(effective!(pod, slot, run_as_user).map(|(id, origin)| (*id, origin.field(slot, "runAsUser"))));
        ids.extend(effective!(pod, slot, run_as_group).map(|(id, origin)| (*id, origin.field(slot, "runAsGroup"))));
        let of_image = crate::sandbox::container::image::on_node(slot, &trial.node).and_then(|image| image.uid);
        ids.extend(
            of_image.filter(|_| effective!(pod, slot, run_as_user).is_none()).map(|id| (id, slot.field("image"))),
        );
    }
    if let Some(context) = &pod.spec.security_context {
        ids.extend(context.fs_group.map(|id| (id, "spec.securityContext.fsGroup".into())));
        let groups = context.supplemental_groups.items().iter().enumerate();
        ids.extend(groups.map(|(index, id)| (*id, format!("spec.securityContext.supplementalGroups[{index}]"))));
    }
    for (id, field) in ids.into_iter().filter(|(id, _)| u64::try_from(*id).is_ok_and(|id| id >= length)) {
        let finding =
            UNMAPPED_ID.error(field, format!("ID {id} is not among the {length} that the pod's user namespace maps"));
        trial.add(finding.consequence(RUNTIME_FAILS).fix(format!(
            "Use an ID below {length}, or raise userNamespaces.idsPerPod, which kubelets honour from 1.35."
        )));
    }
}

/// `None` where the kernel's version cannot tell.
fn has_idmap(filesystem: &str, machine: &Machine) -> Option<bool> {
    if let Some(listed) = &machine.facts.idmap_filesystems {
        return Some(listed.iter().any(|name| name == filesystem || (filesystem == DISK && name != "tmpfs")));
    }
    if NO_IDMAP.contains(&filesystem) {
        return Some(false);
    }
    let (_, (major, minor)) = IDMAP_SINCE.iter().find(|(name, _)| *name == filesystem)?;
    // Enterprise kernels get later features under an old version number.
    let is_new_enough = machine.kernel_is_at_least(*major, *minor);
    (is_new_enough || !machine.kernel().contains(".el")).then_some(is_new_enough)
}

/// `None` where nobody said.
fn filesystem<'a>(volume: &'a v1::Volume, trial: &Trial<'a>) -> Option<&'a str> {
    let is_memory = volume.empty_dir.as_ref().is_some_and(|it| it.medium.text() == "Memory");
    if is_memory || volume.secret.is_some() || volume.projected.is_some() || volume.downward_api.is_some() {
        return Some("tmpfs");
    }
    if let Some(host) = &volume.host_path {
        let top = host.path.split('/').find(|part| !part.is_empty());
        return Some(
            [("proc", "proc"), ("sys", "sysfs")]
                .iter()
                .find(|(dir, _)| Some(*dir) == top)
                .map_or(DISK, |(_, name)| name),
        );
    }
    if volume.empty_dir.is_some() || volume.config_map.is_some() || volume.image.is_some() {
        return Some(DISK);
    }
    let of_driver = |driver: &str| {
        [
            ("nfs", "nfs"),
            ("efs.", "nfs"),
            ("filestore.", "nfs"),
            ("smb.", "cifs"),
            ("file.csi.azure", "cifs"),
            ("cephfs", "ceph"),
        ]
        .into_iter()
        .find_map(|(part, name)| driver.contains(part).then_some(name))
    };
    let Some(claim) = &volume.persistent_volume_claim else {
        return volume.nfs.as_ref().map(|_| "nfs").or_else(|| of_driver(&volume.csi.as_ref()?.driver));
    };
    let spec = trial.cluster.objects.volume_of_claim(trial.pod.namespace(), &claim.claim_name)?.spec.as_ref()?;
    match &spec.csi {
        Some(csi) => of_driver(&csi.driver).or(csi.fs_type.given()),
        None if spec.local.is_some() || spec.host_path.is_some() => Some(DISK),
        None => spec.nfs.as_ref().map(|_| "nfs"),
    }
}

fn check_mounts(trial: &mut Trial) {
    let node = trial.node;
    let kernel = if node.kernel().is_empty() { "the kernel".into() } else { format!("kernel {}", node.kernel()) };
    match has_idmap(DISK, &node) {
        Some(true) => {}
        Some(false) => {
            let finding = IDMAP.error("spec.hostUsers", format!("{kernel} has no ID-mapped mounts"));
            return trial.add(finding.consequence(RUNTIME_FAILS).fix("Use nodes with kernel 6.3 or later."));
        }
        None => {
            return trial.add(IDMAP.unknown(
                &facts::IDMAP_FILESYSTEMS,
                "spec.hostUsers",
                format!("{kernel} may lack ID-mapped mounts"),
            ));
        }
    }
    for (index, volume) in trial.pod.used_volumes() {
        let (field, what) = if volume.name.starts_with(TOKEN_VOLUME_PREFIX) {
            ("spec.hostUsers".into(), "the service account's token".into())
        } else {
            (format!("spec.volumes[{index}]"), format!("volume {}", volume.name))
        };
        let Some(filesystem) = filesystem(volume, trial) else {
            let finding = IDMAP.note(field, format!("the file system of {what} is assumed to have ID-mapped mounts"));
            trial.add(finding.wanting(&facts::VOLUME_FILESYSTEM));
            continue;
        };
        match has_idmap(filesystem, &node) {
            Some(true) => {}
            Some(false) => {
                let since = IDMAP_SINCE
                    .iter()
                    .find(|(name, (major, minor))| *name == filesystem && !node.kernel_is_at_least(*major, *minor));
                let fix = match since {
                    Some((_, (major, minor))) => format!("Use nodes with kernel {major}.{minor} or later."),
                    None => "Remove the volume or hostUsers.".into(),
                };
                let finding =
                    IDMAP.error(field, format!("{what} is on {filesystem}, of which {kernel} has no ID-mapped mounts"));
                trial.add(finding.consequence(RUNTIME_FAILS).fix(fix));
            }
            None => {
                let message = format!("{what} is on {filesystem}, of which {kernel} may have no ID-mapped mounts");
                trial.add(IDMAP.unknown(&facts::IDMAP_FILESYSTEMS, field, message));
            }
        }
    }
}
