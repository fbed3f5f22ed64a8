//! Mounts, in the runtime's order: the shallowest first. Each needs a mount point of its own kind.

use core::fmt;

use super::context::ContainerContext;
use super::files::{Blocked, Filesystem, Mount};
use super::item::{Access, Item, Program, below, clean};
use super::volumes::Contents;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::TOKEN_VOLUME_PREFIX;
use crate::model::pod::volumes::is_read_only;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::runtime::wording::START_ERROR;

pub(crate) static REFUSED: Rule = Rule {
    id: "mount-refused",
    source: Source::Runtime,
    summary: "A mount's place cannot be made, is of the other kind, or is one that the runtime protects.",
    help: "
        The runtime makes each mount point that is missing, and cannot do so inside a read-only volume. ConfigMaps and
        Secrets are always read-only, and every container also gets mounts that it did not ask for: the service
        account's token, `/etc/hosts` and the termination log. A file cannot be mounted onto a folder, nor the reverse,
        and nothing may be mounted at `/` or inside `/proc`. The container fails with StartError.
    ",
    example: Example::pod(
        "
        volumes: [{name: run, emptyDir: {}}]
        containers:
          - name: app
            image: app
            volumeMounts:
              - {name: run, mountPath: /var/run, readOnly: true}  # wrong
              - {name: run, mountPath: /var/run/app, readOnly: true}  # right
        ",
    ),
    upstream: Some("runc/libcontainer/rootfs_linux.go: createMountpoint"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

/// The most mounts that are judged in all of a pod, since each is tried against each other one.
const MOST_MOUNTS: usize = 1000;
const NULL: &str = "/dev/null";

/// What lxcfs and the like replace, and runc therefore allows.
#[rustfmt::skip]
const OPEN_IN_PROC: &[&str] = &[
    "/cpuinfo", "/diskstats", "/loadavg", "/meminfo", "/net/dev", "/slabinfo", "/stat", "/swaps",
    "/sys/crypto/fips_enabled", "/sys/kernel/ns_last_pid", "/uptime",
];

/// A mount whose path has yet to be resolved, and what to call it if nobody wrote it.
type Planned<'a> = (Mount<'a>, &'static str);

fn added<'a>(at: &str, root: Item<'a>) -> Mount<'a> {
    Mount { at: clean(at), contents: Contents::unknown(root), is_read_only: false, written: None }
}

fn plan(context: ContainerContext<'_>) -> Vec<Planned<'_>> {
    let ContainerContext { pod, container, .. } = context;
    let (mut planned, mut untouched): (Vec<Planned>, _) = Default::default();
    for (index, mount) in container.spec.volume_mounts.items().iter().enumerate() {
        let Some(volume) = pod.volume(&mount.name) else { continue };
        let written = Some((index, mount)).filter(|_| !mount.name.starts_with(TOKEN_VOLUME_PREFIX));
        let (contents, is_read_only) =
            (Contents::of(context, volume, mount, &mut untouched), mount.read_only.on() || is_read_only(volume));
        planned.push((
            Mount { at: clean(&mount.mount_path), contents, is_read_only, written },
            "the service account's token",
        ));
    }
    let mut add = |at: &str, root, name| {
        let mount = added(at, root);
        if !mount.at.is_empty() && planned.iter().all(|(other, _)| other.at != mount.at) {
            planned.push((mount, name));
        }
    };
    add("/etc/hosts", Item::FILE, "the hosts file");
    add(container.termination_message_path.text(), Item::FILE, "the termination log");
    if context.profile.has_containerd {
        context
            .image
            .iter()
            .flat_map(|image| &image.volumes)
            .for_each(|at| add(at, Item::DIRECTORY, "the image's VOLUME"));
        add("/etc/hostname", Item::FILE, "the hostname file");
        add("/etc/resolv.conf", Item::FILE, "the resolver's file");
    }
    planned.sort_by_cached_key(|(mount, _)| mount.at.matches('/').count());
    planned
}

/// A mount that fails is still put in its place, so that one fault gives one finding.
pub(super) fn mount_all<'a>(context: ContainerContext<'a>, findings: &mut Vec<Finding>) -> Filesystem<'a> {
    let (mut files, mut blamed) = (Filesystem::of_image(context), Vec::new());
    if context.pod.containers().map(|container| container.volume_mounts.items().len()).sum::<usize>() > MOST_MOUNTS {
        let message = format!("the pod has over {MOST_MOUNTS} volume mounts, so its containers' files were not judged");
        findings.push(REFUSED.note(path!(spec.containers), message));
        files.mounts.push(added("/", Item::DIRECTORY));
        return files;
    }
    files.mounts.extend(["/proc", "/dev", "/sys"].map(|at| added(at, Item::DIRECTORY)));
    for (mut mount, name) in plan(context) {
        let (resolved, error) = try_mount(context, &files, &mount, name);
        if let Some(error) = error.filter(|error| !blamed.contains(&error.field)) {
            blamed.push(error.field.clone());
            findings.push(error);
        }
        if let Some(resolved) = resolved {
            mount.at = resolved;
            files.mounts.push(mount);
        }
    }
    if blamed.is_empty() {
        findings.extend(check_null_device(context, &files));
    }
    if files.mount_of(NULL).is_some_and(|mount| mount.at == "/dev" && mount.written.is_none()) {
        files.mounts.push(added(NULL, Item::File(Some(Access { mode: 0o666, uid: 0, gid: 0 }), Program::Data)));
    }
    files
}

/// runc covers parts of /proc with the container's own /dev/null, and makes no devices in a volume.
fn check_null_device(context: ContainerContext, files: &Filesystem) -> Option<Finding> {
    let (index, _) = files.mount_of(NULL)?.written.filter(|_| context.profile.has_containerd)?;
    let security = context.container.security_context.as_ref();
    let masks_paths = !security.is_some_and(|it| it.privileged.on() || it.proc_mount.text() == "Unmasked");
    let error = match files.find(NULL).ok()?.item {
        Item::Absent if masks_paths => "no such file or directory",
        Item::Directory(_) => "is a directory",
        _ => return None,
    };
    let error =
        REFUSED.error(path!(context.container.path(), volumeMounts[index].mountPath), format!("open {NULL}: {error}"));
    let error =
        error.reason(START_ERROR).consequence(format!("The volume hides {NULL}, so the container never starts."));
    Some(error.fix("Mount it in a folder of its own."))
}

fn try_mount(
    context: ContainerContext,
    files: &Filesystem,
    mount: &Mount,
    name: &str,
) -> (Option<String>, Option<Finding>) {
    let at = if mount.at.is_empty() { "/" } else { &mount.at };
    let refuse = |other: Option<&Mount>, error: &str, cause: String, fix: &str| {
        let field = match mount.written.or(other.and_then(|other| other.written)) {
            Some((index, _)) => path!(context.container.path(), volumeMounts[index].mountPath),
            None if name == "the termination log" => path!(context.container.path(), terminationMessagePath),
            None => path!(context.container.path(), image),
        };
        let at = mount.written.map(|(_, it)| it.mount_path.as_str()).filter(|path| path.starts_with('/')).unwrap_or(at);
        let error = REFUSED.error(field, format!("error mounting … to rootfs at {}: … {error}", quote(at)));
        Some(error.reason(START_ERROR).consequence(format!("{cause}, so the container never starts.")).fix(fix))
    };
    let place = match files.find(at) {
        Ok(place) => place,
        Err(Blocked::NotADirectory(file)) => {
            let (cause, fix) = (format!("{file} is a file"), "Mount it at a path that lies in a folder.");
            return (None, refuse(files.mount_of(&file), "not a directory", cause, fix));
        }
        Err(_) => return (None, None),
    };
    let (outer, source) = (files.mount_of(&place.path), mount.contents.get("").is_directory());
    let name = fmt::from_fn(|f| match mount.written {
        Some((_, it)) => write!(f, "volume {}", it.name),
        None => f.write_str(name),
    });
    let elsewhere = "Mount it in a folder of its own.";
    let error = match below(&place.path, "/proc") {
        _ if place.path.is_empty() => {
            let error = refuse(None, "is on the top of rootfs", "A volume cannot replace the root".into(), elsewhere);
            return (None, error.filter(|_| context.profile.has_containerd));
        }
        Some(rest) if !context.profile.has_containerd || OPEN_IN_PROC.contains(&rest) => None,
        Some("") if may_be_proc(context, mount) => None,
        Some(rest) => {
            let why = if rest.is_empty() { "not of type proc" } else { "inside /proc" };
            let cause = "runc protects /proc".into();
            refuse(None, &format!("cannot be mounted because it is {why}"), cause, "Mount it outside /proc.")
        }
        None => match (place.item, outer) {
            (Item::Absent, Some(read_only @ Mount { is_read_only: true, .. })) => {
                let cause = format!("There is no place for {name} in the read-only mount at {}", read_only.at);
                let fix = "Move one mount out of the other, or mount single files with subPath.";
                refuse(outer, "read-only file system", cause, fix)
            }
            (target, _) => match (source, target.is_directory()) {
                (Some(true), Some(false)) => {
                    let fix = "To mount one file, give a subPath that the volume has. Otherwise mount it at a folder.";
                    refuse(outer, "not a directory", format!("Here {name} is a folder and {at} is a file"), fix)
                }
                (Some(false), Some(true)) => {
                    let fix = if outer.is_some() {
                        "Join the two in one projected volume."
                    } else {
                        "Give the file's whole path."
                    };
                    refuse(outer, "not a directory", format!("Here {name} is a file and {at} is a folder"), fix)
                }
                _ => None,
            },
        },
    };
    (Some(place.path), error)
}

fn may_be_proc(context: ContainerContext, mount: &Mount) -> bool {
    let volume = mount.written.and_then(|(_, written)| context.pod.volume(&written.name));
    volume.is_none_or(|volume| volume.host_path.is_some() || volume.persistent_volume_claim.is_some())
}

#[test]
fn past_the_most_mounts_the_files_are_not_judged_and_the_answer_says_so() {
    use serde_json::{Value, json};

    for (count, said) in [(MOST_MOUNTS, "inside /proc"), (MOST_MOUNTS + 1, "files were not judged")] {
        let mounts: Value = (0..count).map(|at| json!({"name": "v", "mountPath": format!("/proc/{at}")})).collect();
        let container = json!({"name": "app", "image": "app", "volumeMounts": mounts});
        let volumes = json!([{"name": "v", "emptyDir": {}}]);
        let spec = json!({"automountServiceAccountToken": false, "containers": [container], "volumes": volumes});
        let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": spec});
        assert!(crate::call("check", &json!({"object": pod}).to_string()).contains(said), "{count}");
    }
}
