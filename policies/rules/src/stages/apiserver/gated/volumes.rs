//! Volumes, and their fields, behind feature gates.

use super::dropper::{Dropper, dropped, never};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Gate;

pub(super) fn drop_disabled(dropper: &mut Dropper, pod: &mut Pod) {
    for (index, volume) in pod.spec.volumes.iter_mut().flatten().enumerate() {
        let at = || path!(spec.volumes[index]);
        if let Some(source) = &mut volume.empty_dir {
            dropper.drop(
                Gate::EmptyDirVolumeMode,
                &mut source.mode,
                |mode| *mode == 0o777,
                || path!(at(), emptyDir.mode),
            );
        }
        if let Some(source) = &mut volume.config_map {
            drop_user(dropper, &mut source.default_user, || path!(at(), configMap.defaultUser));
            drop_in_keys(dropper, &mut source.items, &|| path!(at(), configMap));
        }
        if let Some(source) = &mut volume.secret {
            drop_user(dropper, &mut source.default_user, || path!(at(), secret.defaultUser));
            drop_in_keys(dropper, &mut source.items, &|| path!(at(), secret));
        }
        if let Some(source) = &mut volume.downward_api {
            drop_user(dropper, &mut source.default_user, || path!(at(), downwardAPI.defaultUser));
            drop_in_files(dropper, &mut source.items, &|| path!(at(), downwardAPI));
        }
        if let Some(source) = &mut volume.projected {
            drop_user(dropper, &mut source.default_user, || path!(at(), projected.defaultUser));
            for (index, part) in source.sources.iter_mut().flatten().enumerate() {
                drop_in_projection(dropper, part, &|| path!(at(), projected.sources[index]));
            }
        }
    }
    if !dropper.api.enables(Gate::ImageVolume) {
        drop_image_volumes(dropper, pod);
    }
}

fn drop_user(dropper: &mut Dropper, user: &mut Option<i64>, field: impl FnOnce() -> FieldPath) {
    dropper.drop(Gate::AtomicWriteVolumeUserFields, user, never, field);
}

fn drop_in_keys(dropper: &mut Dropper, items: &mut Option<Vec<v1::KeyToPath>>, at: LazyPath) {
    for (index, item) in items.iter_mut().flatten().enumerate() {
        drop_user(dropper, &mut item.user, || path!(at(), items[index].user));
    }
}

fn drop_in_files(dropper: &mut Dropper, files: &mut Option<Vec<v1::DownwardAPIVolumeFile>>, at: LazyPath) {
    for (index, file) in files.iter_mut().flatten().enumerate() {
        drop_user(dropper, &mut file.user, || path!(at(), items[index].user));
    }
}

fn drop_in_projection(dropper: &mut Dropper, part: &mut v1::VolumeProjection, at: LazyPath) {
    let bundle = || path!(at(), clusterTrustBundle);
    dropper.drop(Gate::ClusterTrustBundleProjection, &mut part.cluster_trust_bundle, never, bundle);
    dropper.drop(Gate::PodCertificateRequest, &mut part.pod_certificate, never, || path!(at(), podCertificate));
    if let Some(source) = &mut part.config_map {
        drop_in_keys(dropper, &mut source.items, &|| path!(at(), configMap));
    }
    if let Some(source) = &mut part.secret {
        drop_in_keys(dropper, &mut source.items, &|| path!(at(), secret));
    }
    if let Some(source) = &mut part.downward_api {
        drop_in_files(dropper, &mut source.items, &|| path!(at(), downwardAPI));
    }
    if let Some(source) = &mut part.service_account_token {
        drop_user(dropper, &mut source.user, || path!(at(), serviceAccountToken.user));
    }
    if let Some(source) = &mut part.cluster_trust_bundle {
        drop_user(dropper, &mut source.user, || path!(bundle(), user));
    }
    if let Some(source) = &mut part.pod_certificate {
        drop_user(dropper, &mut source.user, || path!(at(), podCertificate.user));
    }
}

/// Drops image volumes and their mounts. An unused emptyDir takes each one's place, so that later paths still hold.
fn drop_image_volumes(dropper: &mut Dropper, pod: &mut Pod) {
    let mut removed = BTreeSet::new();
    for (index, volume) in pod.spec.volumes.iter_mut().flatten().enumerate() {
        if volume.image.take().is_none() {
            continue;
        }
        dropper.findings.push(dropped(Gate::ImageVolume, path!(spec.volumes[index].image), dropper.api));
        // A version that does not know the source keeps the volume, which defaults to an emptyDir.
        let mut name = core::mem::take(&mut volume.name);
        if dropper.api.can_set(Gate::ImageVolume) {
            removed.insert(core::mem::replace(&mut name, format!("dropped-image-volume-{index}")));
        }
        *volume = v1::Volume { name, empty_dir: Some(v1::EmptyDirVolumeSource::default()), ..v1::Volume::default() };
    }
    let all_mounts = pod.containers_mut().filter_map(|container| container.volume_mounts.as_mut());
    all_mounts.for_each(|mounts| mounts.retain(|mount| !removed.contains(&mount.name)));
}
