//! Volume mounts and block devices. What a volume holds, symlinks included, cannot be seen from here.

use serde_json::{Value, json};

use super::environment::Environment;
use super::expand::expand;
use super::hosts_file;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{Os, Support, facts};
use crate::model::pod::Slot;
use crate::model::versions::Gate;
use crate::model::{Denial, Finding, Rule, Source};
use crate::stages::kubelet::sandbox::{Sandbox, paths, volumes};
use crate::stages::kubelet::trial::Trial;

pub(crate) static SUB_PATH: Rule = Rule {
    id: "subpath-refused",
    source: Source::Kubelet,
    summary: "A subPath is absolute or climbs out of its volume by the node's path rules, or uses an empty variable.",
    ..Rule::UNDESCRIBED
};

pub(crate) static MISSING_KEY: Rule = Rule {
    id: "subpath-key-missing",
    source: Source::Kubelet,
    summary: "A subPath names a key that its ConfigMap or Secret lacks, so an empty directory is mounted.",
    ..Rule::UNDESCRIBED
};

pub(crate) static RECURSIVE_READ_ONLY: Rule = Rule {
    id: "recursive-read-only-unsupported",
    source: Source::Kubelet,
    summary: "A mount must be recursively read-only, and the runtime handler or the kubelet cannot do that.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

pub(crate) static DEVICE_PATH: Rule = Rule {
    id: "device-path-relative",
    source: Source::Kubelet,
    summary: "A block device's devicePath is not absolute.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

/// What was decided about one of the container's `volumeMounts`.
pub(super) struct Planned {
    sub_path: String,
    is_recursive: bool,
}

pub(super) fn plan(
    trial: &mut Trial,
    slot: Slot,
    environment: &Environment,
    errors: &mut Vec<Finding>,
) -> Vec<Planned> {
    let mut plan_one = |(index, mount): (usize, &v1::VolumeMount)| {
        let field = |below: &str| slot.field(format_args!("volumeMounts[{index}].{below}"));
        let sub_path = sub_path(trial, mount, environment, &field).map_err(|error| errors.push(*error));
        let is_recursive = is_recursive(trial, mount, &field).map_err(|error| errors.push(*error));
        Planned { sub_path: sub_path.unwrap_or_default(), is_recursive: is_recursive.unwrap_or_default() }
    };
    slot.volume_mounts.items().iter().enumerate().map(&mut plan_one).collect()
}

type Field<'a> = &'a dyn Fn(&str) -> String;
type Refusal = Box<Finding>;

fn sub_path(
    trial: &mut Trial,
    mount: &v1::VolumeMount,
    environment: &Environment,
    field: Field,
) -> Result<String, Refusal> {
    let (mut missing, os) = (BTreeSet::new(), trial.node.os);
    let (key, path) = match mount.sub_path_expr.given() {
        Some(expression) => {
            let lookup = |name: &str| {
                let value = environment.variables.get(name);
                if value.map_or(!environment.is_partial, String::is_empty) {
                    missing.insert(name.to_owned());
                }
                value.map(String::as_str)
            };
            ("subPathExpr", expand(expression, lookup))
        }
        None => ("subPath", mount.sub_path.text().into()),
    };
    let refuse = |message: String, fix: &str| Err(SUB_PATH.error(field(key), message).fix(fix).into());
    if !missing.is_empty() {
        let names = Vec::from_iter(missing).join(", ");
        return refuse(
            format!("missing value for {names}"),
            &format!("Give {names} a value that is not empty in this container's env."),
        );
    }
    let relative = "Use a relative path that stays inside the volume.";
    if paths::is_absolute(os, &path) {
        return refuse(format!("error SubPath `{path}` must not be an absolute path"), relative);
    }
    if paths::has_backstep(os, &path) {
        return refuse(format!("unable to provision SubPath `{path}`: must not contain '..'"), relative);
    }
    let Some(volume) = trial.pod.volume(&mount.name).filter(|_| !path.is_empty()) else { return Ok(path) };
    let is_absent = |host: &&v1::HostPathVolumeSource| {
        host.type_.given().is_none() && volumes::is_directory(&trial.node, &host.path).is_none()
    };
    if let Some(host) = volume
        .host_path
        .as_ref()
        .filter(is_absent)
        .filter(|host| trial.cluster.assumptions.is_missing("host path", &host.path))
    {
        return refuse(
            format!("stat {}: no such file or directory", host.path),
            "Create the directory, or use type DirectoryOrCreate.",
        );
    }
    check_key(trial, volume, &path, || field(key));
    Ok(path)
}

fn check_key(trial: &mut Trial, volume: &v1::Volume, sub_path: &str, field: impl Fn() -> String) {
    let projections = volumes::projections(volume);
    let [projection] = projections.as_slice() else { return };
    let Some(data) = projection.source.given(trial, projection.name).filter(|_| volume.projected.is_none()) else {
        return;
    };
    let wanted = paths::join(Os::Linux, &[sub_path]);
    let leads_to = |path: &str| {
        paths::join(Os::Linux, &[path])
            .strip_prefix(&wanted)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    let exists = match projection.items {
        [] => data.has_file(&wanted),
        items => items.iter().any(|item| leads_to(&item.path)),
    };
    if !exists && !wanted.is_empty() && !wanted.contains("$(") {
        let message =
            format!("{} {} gives this volume no file {}", projection.source.kind(), projection.name, quote(sub_path));
        let finding =
            MISSING_KEY.warning(field(), message).consequence("An empty directory is mounted in the file's place.");
        trial.add(finding.fix("Name one of its keys, or add the key."));
    }
}

fn is_recursive(trial: &mut Trial, mount: &v1::VolumeMount, field: Field) -> Result<bool, Refusal> {
    let mode = mount.recursive_read_only.text();
    if !matches!(mode, "Enabled" | "IfPossible") {
        return Ok(false);
    }
    let refuse = |message: String, fix: &str| {
        Err(RECURSIVE_READ_ONLY.error(field("recursiveReadOnly"), message).fix(fix).into())
    };
    let has_gate = trial.node.kubelet.enables(Gate::RecursiveReadOnlyMounts);
    match trial.node.handler_support(trial.cluster.handler(trial.pod), |features| features.recursive_read_only_mounts) {
        Support::Yes if has_gate => Ok(true),
        support if !has_gate && (support == Support::Yes || (support == Support::Unknown && mode == "Enabled")) => {
            refuse(
                r#"recursive read-only mount needs feature gate "RecursiveReadOnlyMounts" to be enabled"#.into(),
                "Turn on that gate in the kubelet, or remove recursiveReadOnly.",
            )
        }
        Support::Unknown if mode == "Enabled" || !has_gate => {
            let message =
                "whether the container can be created depends on the runtime handler's recursive read-only support";
            trial.add(RECURSIVE_READ_ONLY.unknown(&facts::RUNTIME_FEATURES, field("recursiveReadOnly"), message));
            Ok(true)
        }
        _ if mode == "IfPossible" => Ok(false),
        _ => refuse(
            format!(
                "failed to resolve recursive read-only mode: volume {} requested recursive read-only mode, but it is not supported by the runtime",
                quote(&mount.name)
            ),
            "Use IfPossible, or a runtime handler that supports it.",
        ),
    }
}

pub(super) fn check_devices(slot: Slot, os: Os) -> Option<Finding> {
    let (index, device) =
        slot.volume_devices.items().iter().enumerate().find(|(_, it)| !paths::is_absolute(os, &it.device_path))?;
    let message = format!("error DevicePath `{}` must be an absolute path", device.device_path);
    Some(
        DEVICE_PATH
            .error(slot.field(format_args!("volumeDevices[{index}].devicePath")), message)
            .fix("Start the path with /."),
    )
}

fn is_read_only(volume: &v1::Volume) -> bool {
    let from_api = volume.config_map.is_some()
        || volume.secret.is_some()
        || volume.downward_api.is_some()
        || volume.projected.is_some();
    from_api
        || volume.image.is_some()
        || volume.persistent_volume_claim.as_ref().is_some_and(|it| it.read_only.on())
        || volume.nfs.as_ref().is_some_and(|it| it.read_only.on())
        || volume.csi.as_ref().is_some_and(|it| it.read_only.on())
}

pub(super) fn build_devices(trial: &Trial, slot: Slot) -> Vec<Value> {
    let device = |device: &v1::VolumeDevice| {
        let permissions = if trial.pod.volume(&device.name).is_some_and(is_read_only) { "r" } else { "mrw" };
        let host_path =
            paths::in_pod_dir(&trial.node, trial.pod, &["volumeDevices", "kubernetes.io~csi", &device.name]);
        json!({"containerPath": device.device_path, "hostPath": host_path, "permissions": permissions})
    };
    slot.volume_devices.items().iter().map(device).collect()
}

/// The volumes in order, then the hosts file, then the termination log.
pub(super) fn build(
    trial: &Trial,
    slot: Slot,
    planned: &[Planned],
    sandbox: &Sandbox,
    has_hosts_file: bool,
) -> Vec<Value> {
    let (pod, node) = (trial.pod, trial.node);
    let of_volumes = slot.volume_mounts.items().iter().zip(planned).enumerate();
    let mut mounts: Vec<Value> =
        of_volumes.filter_map(|(index, (mount, plan))| volume_mount(trial, slot, index, mount, plan)).collect();
    let mut add_managed = |container_path: String, below: &[&str]| {
        let host_path = paths::make_absolute(node.os, &paths::in_pod_dir(&node, pod, below));
        mounts.push(
            json!({"containerPath": container_path, "hostPath": host_path, "selinuxRelabel": node.facts.se_linux}),
        );
    };
    if has_hosts_file {
        add_managed(hosts_file::container_path(node.os).into(), &["etc-hosts"]);
    }
    // The kubelet names this file at random.
    add_managed(
        paths::make_absolute(node.os, slot.termination_message_path.text()),
        &["containers", &slot.name, "00000000"],
    );
    for mount in &mut mounts {
        mount["uidMappings"] = sandbox.user_namespace.mappings();
        mount["gidMappings"] = sandbox.user_namespace.mappings();
    }
    mounts
}

fn volume_mount(trial: &Trial, slot: Slot, index: usize, mount: &v1::VolumeMount, plan: &Planned) -> Option<Value> {
    let (pod, node, os) = (trial.pod, trial.node, trial.node.os);
    let volume = pod.volume(&mount.name)?;
    let host_path = match (plan.sub_path.as_str(), os) {
        _ if volume.image.is_some() => String::new(),
        ("", _) => volumes::host_path(trial, volume),
        (_, Os::Linux) => {
            paths::in_pod_dir(&node, pod, &["volume-subpaths", &mount.name, &slot.name, &index.to_string()])
        }
        (below, Os::Windows) => paths::join(os, &[&volumes::host_path(trial, volume), below]),
    };
    let path = &mount.mount_path;
    let propagation = match mount.mount_propagation.text() {
        _ if node.is_windows() => None,
        "HostToContainer" => Some("PROPAGATION_HOST_TO_CONTAINER"),
        "Bidirectional" => Some("PROPAGATION_BIDIRECTIONAL"),
        _ => None,
    };
    Some(json!({
        "containerPath": if paths::is_absolute(os, path) { path.clone() } else { paths::make_absolute(os, path) },
        "hostPath": paths::with_drive(os, host_path),
        "image": volume.image.as_ref().map(|it| json!({"image": it.reference, "userSpecifiedImage": it.reference})),
        "imageSubPath": volume.image.as_ref().map(|_| &plan.sub_path),
        "readonly": mount.read_only.on() || is_read_only(volume),
        "recursiveReadOnly": plan.is_recursive,
        "selinuxRelabel": node.facts.se_linux.on() && volume.host_path.is_none() && volume.nfs.is_none(),
        "propagation": propagation,
        "mountOptions": mount.bind_mount_options.as_ref().filter(|_| node.kubelet.enables(Gate::VolumeBindMountOptions)),
    }))
}
