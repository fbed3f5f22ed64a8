//! What stands between a `hostUsers: false` pod that the kubelet accepts and a working user namespace.

use crate::base::prelude::*;
use crate::cluster::Site;
use crate::cluster::subordinate_ids::ids_per_pod;
use crate::cluster::{Machine, facts};
use crate::model::pod::TOKEN_VOLUME_PREFIX;
use crate::model::pod::security::effective;
use crate::model::{Denial, Finding, Rule, Source};

pub(crate) static DISABLED: Rule = Rule {
    id: "user-namespaces-disabled",
    source: Source::Runtime,
    summary: "The node's user.max_user_namespaces is 0, so the runtime cannot make a user namespace.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static IDMAP: Rule = Rule {
    id: "idmap-unsupported",
    source: Source::Runtime,
    summary: "A user namespace needs ID-mapped mounts, which the kernel or a volume's file system lacks.",
    ..Rule::UNDESCRIBED
};

pub(crate) static UNMAPPED_ID: Rule = Rule {
    id: "id-outside-user-namespace",
    source: Source::Runtime,
    summary: "A user or group ID is beyond the range that the pod's user namespace maps.",
    denial: Denial::IfKubeletIsKnown,
    ..Rule::UNDESCRIBED
};

const RUNTIME_FAILS: &str = "The kubelet admits the pod, and the runtime then fails to start it.";

/// The first kernel with ID-mapped mounts of each file system.
const IDMAP_SINCE: &[(&str, (u32, u32))] =
    &[("ext4", (5, 12)), ("xfs", (5, 12)), ("btrfs", (5, 15)), ("tmpfs", (6, 3)), ("ceph", (6, 7))];
const NO_IDMAP: &[&str] = &["nfs", "cifs", "proc", "sysfs"];
/// Stands for the file system of the kubelet's directory, whose files every container mounts.
const DISK: &str = "ext4";

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    let (pod, node) = (site.pod, site.node);
    if !pod.wants_user_namespace() {
        return;
    }
    if !node.makes_user_namespaces() || node.ignores_host_users() {
        return;
    }
    match node.facts.max_user_namespaces {
        Some(0) => {
            let finding = DISABLED.error("spec.hostUsers", "user.max_user_namespaces is 0 on the node");
            findings.push(finding.consequence(RUNTIME_FAILS).fix("Raise that sysctl on the node to at least maxPods."));
        }
        None if !node.is_stock => {
            let finding = DISABLED.note("spec.hostUsers", "user.max_user_namespaces is assumed to be above 0");
            findings.push(finding.wanting(&facts::MAX_USER_NAMESPACES));
        }
        _ => {}
    }
    check_ids(site, findings);
    check_mounts(site, findings);
}

fn check_ids(site: &Site, findings: &mut Vec<Finding>) {
    let (pod, length) = (site.pod, ids_per_pod(&site.node));
    let mut ids = Vec::new();
    for slot in pod.containers() {
        ids.extend(effective!(pod, slot, run_as_user).map(|(id, origin)| (*id, origin.field(slot, "runAsUser"))));
        ids.extend(effective!(pod, slot, run_as_group).map(|(id, origin)| (*id, origin.field(slot, "runAsGroup"))));
        let of_image = site.image(slot).and_then(|image| image.uid);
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
        findings.push(finding.consequence(RUNTIME_FAILS).fix(format!(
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
fn filesystem<'a>(volume: &'a v1::Volume, site: &Site<'a>) -> Option<&'a str> {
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
    let spec = site.cluster.objects.volume_of_claim(site.pod.namespace(), &claim.claim_name)?.spec.as_ref()?;
    match &spec.csi {
        Some(csi) => of_driver(&csi.driver).or(csi.fs_type.given()),
        None if spec.local.is_some() || spec.host_path.is_some() => Some(DISK),
        None => spec.nfs.as_ref().map(|_| "nfs"),
    }
}

fn check_mounts(site: &Site, findings: &mut Vec<Finding>) {
    let node = site.node;
    let kernel = if node.kernel().is_empty() { "the kernel".into() } else { format!("kernel {}", node.kernel()) };
    match has_idmap(DISK, &node) {
        Some(true) => {}
        Some(false) => {
            let finding = IDMAP.error("spec.hostUsers", format!("{kernel} has no ID-mapped mounts"));
            return findings.push(finding.consequence(RUNTIME_FAILS).fix("Use nodes with kernel 6.3 or later."));
        }
        None => {
            return findings.push(IDMAP.unknown(
                &facts::IDMAP_FILESYSTEMS,
                "spec.hostUsers",
                format!("{kernel} may lack ID-mapped mounts"),
            ));
        }
    }
    for (index, volume) in site.pod.used_volumes() {
        let (field, what) = if volume.name.starts_with(TOKEN_VOLUME_PREFIX) {
            ("spec.hostUsers".into(), "the service account's token".into())
        } else {
            (format!("spec.volumes[{index}]"), format!("volume {}", volume.name))
        };
        let Some(filesystem) = filesystem(volume, site) else {
            let finding = IDMAP.note(field, format!("the file system of {what} is assumed to have ID-mapped mounts"));
            findings.push(finding.wanting(&facts::VOLUME_FILESYSTEM));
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
                findings.push(finding.consequence(RUNTIME_FAILS).fix(fix));
            }
            None => {
                let message = format!("{what} is on {filesystem}, of which {kernel} may have no ID-mapped mounts");
                findings.push(IDMAP.unknown(&facts::IDMAP_FILESYSTEMS, field, message));
            }
        }
    }
}
