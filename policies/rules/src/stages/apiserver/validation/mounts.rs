//! A container's mounts and block devices.

use super::errors::Errors;
use super::paths::{backstep, descending};
use crate::base::prelude::*;
use crate::model::pod::{ContainerRef, Pod};
use crate::model::versions::{KubeComponent, VersionChange};

type Volumes<'a> = BTreeMap<&'a str, &'a v1::Volume>;

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let volumes: Volumes = pod.spec.volumes.items().iter().map(|volume| (volume.name.as_str(), volume)).collect();
    for container in pod.containers() {
        check_mounts(container, &volumes, api, errors);
        check_devices(container, &volumes, errors);
    }
}

fn check_mounts(container: ContainerRef, volumes: &Volumes, api: &KubeComponent, errors: &mut Errors) {
    let (list, mut paths) = (|| path!(container.path(), volumeMounts), BTreeSet::new());
    for (index, mount) in container.volume_mounts.items().iter().enumerate() {
        let field = || list().then(index);
        let has_sub_path = mount.sub_path.given().or(mount.sub_path_expr.given()).is_some();
        match volumes.get(mount.name.as_str()) {
            _ if mount.name.is_empty() => errors.required(path!(field(), name), ""),
            None => errors.not_found(path!(field(), name), &mount.name, "volumes"),
            Some(volume) if volume.image.is_some() && has_sub_path && !api.has(VersionChange::ImageVolumeSubPaths) => {
                errors.forbidden(path!(field(), subPath), "not allowed in image volume sources");
            }
            Some(_) => {}
        }
        if mount.mount_path.is_empty() {
            errors.required(path!(field(), mountPath), "");
        } else if !paths.insert(&mount.mount_path) {
            errors.invalid(path!(field(), mountPath), &mount.mount_path, "must be unique");
        }
        if let (Some(_), Some(expression)) = (mount.sub_path.given(), mount.sub_path_expr.given()) {
            errors.invalid(path!(field(), subPathExpr), expression, "subPathExpr and subPath are mutually exclusive");
        }
        check_options(container, mount, &field, &mut errors.renaming(&field, &list));
    }
}

fn check_devices(container: ContainerRef, volumes: &Volumes, errors: &mut Errors) {
    let (mounts, mut names, mut paths) = (container.volume_mounts.items(), BTreeSet::new(), BTreeSet::new());
    for (index, device) in container.volume_devices.items().iter().enumerate() {
        let (name, field) = (&device.name, || path!(container.path(), volumeDevices[index].name));
        match volumes.get(name.as_str()) {
            _ if name.is_empty() => errors.required(field(), ""),
            _ if !names.insert(name) => errors.invalid(field(), name, "must be unique"),
            None => errors.not_found(field(), name, "volumes"),
            Some(volume) if volume.persistent_volume_claim.is_none() && volume.ephemeral.is_none() => {
                let detail = "can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode";
                errors.invalid(field(), name, detail);
            }
            Some(_) if mounts.iter().any(|mount| mount.name == *name) => {
                errors.invalid(field(), name, "must not already exist in volumeMounts");
            }
            Some(_) => {}
        }
        let (path, field) = (&device.device_path, || path!(container.path(), volumeDevices[index].devicePath));
        errors.require_format(path, backstep, field);
        if !paths.insert(path) {
            errors.invalid(field(), path, "must be unique");
        } else if mounts.iter().any(|mount| mount.mount_path == *path) {
            errors.invalid(field(), path, "must not already exist as a path in volumeMounts");
        }
    }
}

fn check_options(container: ContainerRef, mount: &v1::VolumeMount, field: LazyPath, errors: &mut Errors) {
    errors.format(mount.sub_path.text(), descending, || path!(field(), subPath));
    errors.format(mount.sub_path_expr.text(), descending, || path!(field(), subPathExpr));

    let propagation = mount.mount_propagation.as_deref();
    errors.one_of(propagation, &["Bidirectional", "HostToContainer", "None"], || path!(field(), mountPropagation));
    if propagation == Some("Bidirectional") && !container.security_context.as_ref().is_some_and(|it| it.privileged.on())
    {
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
