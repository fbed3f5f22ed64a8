//! The volume types of particular storage systems, which CSI has mostly replaced.

use crate::base::json::to_value;
use crate::base::names;
use crate::base::prelude::*;
use crate::stages::apiserver::validation::errors::Errors;
use crate::stages::apiserver::validation::paths::descending;

const MANAGED_DISK: &str =
    "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}";
const BLOB_DISK: &str = "https://{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd";

pub(super) fn check(volume: &v1::Volume, field: LazyPath, errors: &mut Errors) {
    check_required(volume, field, errors);
    check_cloud_disks(volume, field, errors);
    if let Some(git) = &volume.git_repo {
        errors.format(git.directory.text(), descending, || path!(field(), gitRepo.directory));
    }
    if let Some(iscsi) = &volume.iscsi {
        check_iscsi(iscsi, &volume.name, field, errors);
    }
    if let Some(fc) = &volume.fc {
        check_fibre_channel(fc, &|| path!(field(), fc), errors);
    }
    if let Some(flocker) = &volume.flocker {
        check_flocker(flocker, &|| path!(field(), flocker), errors);
    }
    if let Some(quobyte) = &volume.quobyte {
        errors.require_format(&quobyte.registry, host_port_pairs, || path!(field(), quobyte.registry));
        if quobyte.tenant.text().len() > 64 {
            errors.required(
                path!(field(), quobyte.tenant),
                "must be a UUID and may not exceed a length of 64 characters",
            );
        }
    }
    if let Some(storage) = &volume.storageos {
        errors.require_format(storage.volume_name.text(), names::dns_label, || path!(field(), storageos.volumeName));
        if let Some(namespace) = storage.volume_namespace.given() {
            errors.format(namespace, names::dns_label, || path!(field(), storageos.volumeNamespace));
        }
    }
    for (key, _) in volume.flex_volume.iter().flat_map(|flex| flex.options.entries()) {
        let domain = format!(".{}", key.split('/').next().unwrap_or_default().to_lowercase());
        if domain.ends_with(".kubernetes.io") || domain.ends_with(".k8s.io") {
            let (entry, reported) = (
                || path!(field(), flexVolume.options[key]),
                || path!(field(), flexVolume).then(&format!("options[{key}]")),
            );
            errors.renaming(&entry, &reported).invalid(
                entry(),
                key,
                "kubernetes.io and k8s.io namespaces are reserved",
            );
        }
    }
}

fn check_required(volume: &v1::Volume, field: LazyPath, errors: &mut Errors) {
    macro_rules! require {
        ($($source:ident . $member:ident: $($key:ident).+;)*) => {$(
            if volume.$source.as_ref().is_some_and(|source| source.$member.is_empty()) {
                errors.required(path!(field(), $($key).+), "");
            }
        )*};
    }
    require! {
        aws_elastic_block_store.volume_id: awsElasticBlockStore.volumeID;
        azure_disk.disk_name: azureDisk.diskName;
        azure_file.secret_name: azureFile.secretName;
        azure_file.share_name: azureFile.shareName;
        cephfs.monitors: cephfs.monitors;
        cinder.volume_id: cinder.volumeID;
        flex_volume.driver: flexVolume.driver;
        git_repo.repository: gitRepo.repository;
        glusterfs.endpoints: glusterfs.endpoints;
        glusterfs.path: glusterfs.path;
        iscsi.target_portal: iscsi.targetPortal;
        photon_persistent_disk.pd_id: photonPersistentDisk.pdID;
        portworx_volume.volume_id: portworxVolume.volumeID;
        quobyte.volume: quobyte.volume;
        rbd.monitors: rbd.monitors;
        rbd.image: rbd.image;
        scale_io.gateway: scaleIO.gateway;
        scale_io.system: scaleIO.system;
        vsphere_volume.volume_path: vsphereVolume.volumePath;
    }
    if let Some(scale) = &volume.scale_io {
        errors.require(scale.volume_name.text(), || path!(field(), scaleIO.volumeName));
    }
    if let Some(secret) = volume.cinder.as_ref().and_then(|cinder| cinder.secret_ref.as_ref()) {
        errors.require(&secret.name, || path!(field(), cinder.secretRef.name));
    }
    if let Some(secret) = volume.storageos.as_ref().and_then(|storage| storage.secret_ref.as_ref()) {
        errors.require(&secret.name, || path!(field(), storageos.secretRef.name));
    }
}

fn check_cloud_disks(volume: &v1::Volume, field: LazyPath, errors: &mut Errors) {
    if let Some(disk) = &volume.gce_persistent_disk {
        let (written, reported) = (|| path!(field(), gcePersistentDisk), || path!(field(), persistentDisk));
        let errors = &mut errors.renaming(&written, &reported);
        errors.require(&disk.pd_name, || path!(written(), pdName));
        check_byte(disk.partition.unwrap_or_default(), 1, || path!(written(), partition), errors);
    }
    if let Some(disk) = &volume.aws_elastic_block_store {
        check_byte(disk.partition.unwrap_or_default(), 1, || path!(field(), awsElasticBlockStore.partition), errors);
    }
    let Some(disk) = &volume.azure_disk else { return };
    let field = || path!(field(), azureDisk);
    errors.one_of(disk.caching_mode.as_deref(), &["None", "ReadOnly", "ReadWrite"], || path!(field(), cachingMode));
    errors.one_of(disk.kind.as_deref(), &["Dedicated", "Managed", "Shared"], || path!(field(), kind));
    let (start, form) =
        if disk.kind.text() == "Managed" { ("/subscriptions/", MANAGED_DISK) } else { ("https://", BLOB_DISK) };
    if !disk.disk_uri.starts_with(start) {
        errors.unsupported(path!(field(), diskURI), &disk.disk_uri, &[form]);
    }
}

/// Zero always passes, though some messages name 1 as the `least`.
fn check_byte(number: i32, least: u8, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    if !(0..=255).contains(&number) {
        errors.invalid_value(field(), &number, &format!("must be between {least} and 255, inclusive"));
    }
}

fn check_iscsi(iscsi: &v1::ISCSIVolumeSource, volume_name: &str, volume: LazyPath, errors: &mut Errors) {
    let field = || path!(volume(), iscsi);
    errors.require_format(&iscsi.iqn, iscsi_name, || path!(field(), iqn));
    check_byte(iscsi.lun, 0, || path!(field(), lun), errors);
    if (iscsi.chap_auth_discovery.on() || iscsi.chap_auth_session.on()) && iscsi.secret_ref.is_none() {
        errors.required(path!(field(), secretRef), "");
    }
    let Some(initiator) = &iscsi.initiator_name else { return };
    let (written, reported) = (|| path!(field(), initiatorName), || path!(field(), initiatorname));
    errors.renaming(&written, &reported).format(initiator, iscsi_name, written);
    if volume_name.len() + 1 + iscsi.target_portal.len() > 64 {
        let detail = "Total length of <volume name>:<iscsi.targetPortal> must be under 64 characters if \
                      iscsi.initiatorName is specified.";
        errors.invalid(path!(volume(), name), volume_name, detail);
    }
}

fn iscsi_name(name: &str) -> Option<&'static str> {
    let is_id = |rest: &str, length: usize| {
        rest.len() == length + 1 && rest.bytes().skip(1).all(|byte| byte.is_ascii_alphanumeric())
    };
    let is_valid = match name.split_at_checked(3) {
        Some(("iqn", rest)) => is_qualified_iscsi_name(rest).unwrap_or_default(),
        Some(("eui", rest)) => is_id(rest, 16),
        Some(("naa", rest)) => is_id(rest, 32),
        _ => return Some("must be valid format starting with iqn, eui, or naa"),
    };
    (!is_valid).then_some("must be valid format")
}

/// Whether what follows `iqn` is well formed, as `.2001-04.com.example:disk` is.
fn is_qualified_iscsi_name(rest: &str) -> Option<bool> {
    let (date, rest) = rest.strip_prefix('.')?.split_once('.')?;
    let ((year, month), (domain, target)) = (date.split_once('-')?, rest.split_once(':')?);
    let is_number = |text: &str, length| text.len() == length && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_domain =
        !domain.is_empty() && domain.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    let is_target = !target.is_empty() && !target.contains(|c: char| c.is_ascii_whitespace() || ",;*&$|".contains(c));
    Some(is_number(year, 4) && is_number(month, 2) && is_domain && is_target)
}

fn check_fibre_channel(fc: &v1::FCVolumeSource, field: LazyPath, errors: &mut Errors) {
    let (targets, at_targets) = (fc.target_wwns.items(), || path!(field(), targetWWNs));
    match (targets.is_empty(), fc.wwids.items().is_empty(), fc.lun) {
        (true, true, _) => errors.required(at_targets(), "must specify either targetWWNs or wwids, but not both"),
        (true, false, _) => {}
        (false, false, _) => {
            let detail = "targetWWNs and wwids can not be specified simultaneously";
            errors.invalid_value(at_targets(), &to_value(&targets), detail);
        }
        (false, true, None) => errors.required(path!(field(), lun), "lun is required if targetWWNs is specified"),
        (false, true, Some(lun)) => check_byte(lun, 0, || path!(field(), lun), errors),
    }
}

fn check_flocker(flocker: &v1::FlockerVolumeSource, field: LazyPath, errors: &mut Errors) {
    match (flocker.dataset_name.given(), flocker.dataset_uuid.given()) {
        (None, None) => errors.required(field(), "one of datasetName and datasetUUID is required"),
        (Some(_), Some(_)) => {
            errors.invalid(field(), "resource", "datasetName and datasetUUID can not be specified simultaneously");
        }
        (Some(name), None) if name.contains('/') => {
            errors.invalid(path!(field(), datasetName), name, "must not contain '/'")
        }
        _ => {}
    }
}

fn host_port_pairs(text: &str) -> Option<&'static str> {
    let is_pair =
        |pair: &str| pair.rsplit_once(':').is_some_and(|(host, _)| !host.contains(':') || host.starts_with('['));
    (!text.split(',').all(is_pair)).then_some("must be a host:port pair or multiple pairs separated by commas")
}
