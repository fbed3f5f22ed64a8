//! Volumes, mounts and block devices. The API server splits paths on `/` only, whatever the node's system.

use super::errors::{Area, Errors};
use super::{Field, names, volume_files};
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::{Pod, Slot};
use crate::model::versions::{Change, Release};
use crate::model::{Denial, Example, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-volume",
        source: Source::ApiServer,
        summary: "The API server refuses a volume, a mount or a subPath.",
        help: "
            Each volume needs a unique name and exactly one source, and each mount must name a volume of the pod. A
            path inside a volume must be relative and stay inside it. For a Pod or a built-in workload, `kubectl
            apply` fails with the message that the finding shows. Correct the field that it names.
        ",
        example: Example::pod(
            "
            volumes: [{name: cache, emptyDir: {}}]  # right
            containers:
              - name: app
                image: nginx
                volumeMounts: [{name: cache, mountPath: /cache}]
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidateVolumes"),
        denial: Denial::IfApiServerIsKnown,
    },
    fix: "Correct the volume or its mount as the message says.",
};

fn backstep(path: &str) -> Option<&'static str> {
    path.split('/').any(|part| part == "..").then_some("must not contain '..'")
}

pub(super) fn descending(path: &str) -> Option<&'static str> {
    path.starts_with('/').then_some("must be a relative path").or_else(|| backstep(path))
}

pub(super) fn check(pod: &Pod, api: &Release, errors: &mut Errors) {
    let mut volumes = BTreeMap::new();
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        let field = || path!(spec.volumes[index]);
        errors.format(&volume.name, names::dns_label, || path!(field(), name));
        if volumes.insert(volume.name.as_str(), volume).is_some() {
            errors.duplicate(path!(field(), name), &volume.name);
        }
        check_source(volume, &field, errors);
    }
    for slot in pod.containers() {
        let mut paths = BTreeSet::new();
        for (index, mount) in slot.volume_mounts.items().iter().enumerate() {
            let field = || path!(slot.path(), volumeMounts[index]);
            let has_sub_path = mount.sub_path.given().or(mount.sub_path_expr.given()).is_some();
            match volumes.get(mount.name.as_str()) {
                None => errors.not_found(path!(field(), name), &mount.name, "volumes"),
                Some(volume) if volume.image.is_some() && has_sub_path && !api.has(Change::ImageVolumeSubPaths) => {
                    errors.forbidden(path!(field(), subPath), "not allowed in image volume sources");
                }
                Some(_) => {}
            }
            if mount.mount_path.is_empty() {
                errors.required(path!(field(), mountPath), "");
            } else if !paths.insert(&mount.mount_path) {
                errors.invalid(path!(field(), mountPath), &mount.mount_path, "must be unique");
            }
            check_mount(slot, mount, &field, errors);
        }
        for (index, device) in slot.volume_devices.items().iter().enumerate() {
            let field = || path!(slot.path(), volumeDevices[index]);
            match volumes.get(device.name.as_str()) {
                None => errors.not_found(path!(field(), name), &device.name, "volumes"),
                Some(volume) if volume.persistent_volume_claim.is_none() && volume.ephemeral.is_none() => {
                    let detail = "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode";
                    errors.invalid(path!(field(), name), &device.name, detail);
                }
                Some(_) => errors.format(&device.device_path, backstep, || path!(field(), devicePath)),
            }
        }
    }
}

fn check_source(volume: &v1::Volume, field: Field, errors: &mut Errors) {
    let sources = [
        volume.host_path.as_ref().map(|it| ("hostPath", Some(("path", it.path.as_str())))),
        volume.empty_dir.as_ref().map(|_| ("emptyDir", None)),
        volume.secret.as_ref().map(|it| ("secret", Some(("secretName", it.secret_name.text())))),
        volume.nfs.as_ref().map(|it| ("nfs", Some(("server", it.server.as_str())))),
        volume
            .persistent_volume_claim
            .as_ref()
            .map(|it| ("persistentVolumeClaim", Some(("claimName", it.claim_name.as_str())))),
        volume.downward_api.as_ref().map(|_| ("downwardAPI", None)),
        volume.config_map.as_ref().map(|it| ("configMap", Some(("name", it.name.as_str())))),
        volume.projected.as_ref().map(|_| ("projected", None)),
        volume.csi.as_ref().map(|it| ("csi", Some(("driver", it.driver.as_str())))),
        volume.ephemeral.as_ref().map(|_| ("ephemeral", None)),
        volume.image.as_ref().map(|it| ("image", Some(("reference", it.reference.text())))),
    ];
    for (position, (source, required)) in sources.into_iter().flatten().enumerate() {
        match required {
            _ if position > 0 => errors.forbidden(field().key(source), "may not specify more than 1 volume type"),
            Some((key, "")) => errors.required(field().key(source).key(key), ""),
            _ => {}
        }
    }
    if let Some(host) = &volume.host_path {
        errors.format(&host.path, backstep, || path!(field(), hostPath.path));
        let types = ["BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];
        errors.one_of(host.type_.given(), &types, || path!(field(), hostPath.type));
    }
    if volume.empty_dir.as_ref().and_then(|it| it.size_limit.as_ref()).is_some_and(|size| quantity::milli(size) < 0) {
        errors.forbidden(path!(field(), emptyDir.sizeLimit), "SizeLimit field must be a valid resource quantity");
    }
    volume_files::check(volume, field, errors);
}

fn check_mount(slot: Slot, mount: &v1::VolumeMount, field: Field, errors: &mut Errors) {
    errors.format(mount.sub_path.text(), descending, || path!(field(), subPath));
    errors.format(mount.sub_path_expr.text(), descending, || path!(field(), subPathExpr));
    if let (Some(_), Some(expression)) = (mount.sub_path.given(), mount.sub_path_expr.given()) {
        errors.invalid(path!(field(), subPathExpr), expression, "subPathExpr and subPath are mutually exclusive");
    }

    let propagation = mount.mount_propagation.as_deref();
    errors.one_of(propagation, &["Bidirectional", "HostToContainer", "None"], || path!(field(), mountPropagation));
    if propagation == Some("Bidirectional") && !slot.security_context.as_ref().is_some_and(|it| it.privileged.on()) {
        errors.forbidden(
            path!(field(), mountPropagation),
            "Bidirectional mount propagation is available only to privileged containers",
        );
    }

    let recursive = mount.recursive_read_only.as_deref();
    errors.one_of(recursive, &["Disabled", "Enabled", "IfPossible"], || path!(field(), recursiveReadOnly));
    if matches!(recursive, Some("Enabled" | "IfPossible")) {
        if !mount.read_only.on() {
            errors.forbidden(path!(field(), recursiveReadOnly), "may only be specified when readOnly is true");
        }
        if propagation.is_some_and(|mode| mode != "None") {
            errors.forbidden(
                path!(field(), recursiveReadOnly),
                "may only be specified when mountPropagation is None or not specified",
            );
        }
    }
}
