//! Volumes. The API server splits paths on `/` only, whatever the node's system.

mod files;
mod in_tree;
mod pod_certificate;

use super::claims;
use super::errors::{Area, Errors};
use super::paths::backstep;
use crate::base::prelude::*;
use crate::base::{names, quantity};
use crate::model::pod::Pod;
use crate::model::pod::volumes::sources;
use crate::model::versions::KubeComponent;
use crate::model::{Denial, Example, Rule, Source, Warning};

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
        warning: Warning::Always,
    },
    fix: "Correct the volume or its mount as the message says.",
};

const HOST_PATH_TYPES: &[&str] =
    &["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"];
const MAX_DRIVER_NAME: usize = 63;

pub(super) fn check(pod: &Pod, _: &KubeComponent, errors: &mut Errors) {
    let mut seen = BTreeSet::new();
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        let field = || path!(spec.volumes[index]);
        errors.require_format(&volume.name, names::dns_label, || path!(field(), name));
        if !seen.insert(&volume.name) {
            errors.duplicate(path!(field(), name), &volume.name);
        }
        if sources(volume).nth(1).is_some() {
            sources(volume).skip(1).for_each(|key| refuse_further_source(key, &field, errors));
            continue;
        }
        check_source(pod, volume, &field, errors);
        files::check(volume, &field, errors);
        in_tree::check(volume, &field, errors);
    }
}

fn refuse_further_source(key: &'static str, volume: LazyPath, errors: &mut Errors) {
    let as_reported = match key {
        "cephfs" => "cephFS",
        "downwardAPI" => "downwarAPI",
        other => other,
    };
    let (field, reported) = (|| volume().key(key), || volume().key(as_reported));
    errors.renaming(&field, &reported).forbidden(field(), "may not specify more than 1 volume type");
}

fn check_source(pod: &Pod, volume: &v1::Volume, field: LazyPath, errors: &mut Errors) {
    if let Some(host) = &volume.host_path {
        errors.require_format(&host.path, backstep, || path!(field(), hostPath.path));
        errors.one_of(host.type_.as_deref(), HOST_PATH_TYPES, || path!(field(), hostPath.type));
    }
    if volume.empty_dir.as_ref().and_then(|it| it.size_limit.as_ref()).is_some_and(|size| quantity::milli(size) < 0) {
        errors.forbidden(path!(field(), emptyDir.sizeLimit), "SizeLimit field must be a valid resource quantity");
    }
    if let Some(claim) = &volume.persistent_volume_claim {
        errors.require(&claim.claim_name, || path!(field(), persistentVolumeClaim.claimName));
    }
    if let Some(nfs) = &volume.nfs {
        errors.require(&nfs.server, || path!(field(), nfs.server));
        let absolute = |path: &str| (!path.starts_with('/')).then_some("must be an absolute path");
        errors.require_format(&nfs.path, absolute, || path!(field(), nfs.path));
    }
    if let Some(csi) = &volume.csi {
        check_csi(csi, &|| path!(field(), csi), errors);
    }
    if let Some(image) = &volume.image {
        if !errors.is_of_a_template() {
            errors.require(image.reference.text(), || path!(field(), image.reference));
        }
        let policy = image.pull_policy.given();
        errors.one_of(policy, &["Always", "IfNotPresent", "Never"], || path!(field(), image.pullPolicy));
    }
    if let Some(ephemeral) = &volume.ephemeral {
        claims::check_ephemeral(ephemeral, &|| path!(field(), ephemeral.volumeClaimTemplate), errors);
        if !errors.is_of_a_template() && pod.name().len() + 1 + volume.name.len() > 253 {
            let claim = crate::base::go::quote(&format!("{}-{}", pod.name(), volume.name));
            let detail = format!("PVC name {claim}: must be no more than 253 characters");
            errors.invalid(path!(field(), name), &volume.name, &detail);
        }
    }
}

fn check_csi(csi: &v1::CSIVolumeSource, field: LazyPath, errors: &mut Errors) {
    if csi.driver.len() > MAX_DRIVER_NAME {
        errors.too_long(path!(field(), driver), MAX_DRIVER_NAME);
    }
    errors.require_format(&csi.driver, |name| names::dns_subdomain(&name.to_lowercase()), || path!(field(), driver));
    if let Some(secret) = &csi.node_publish_secret_ref {
        let name = || path!(field(), nodePublishSecretRef.name);
        if secret.name.is_empty() {
            errors.required(name(), "");
        } else {
            errors.renaming(&name, &|| path!(field(), name)).format(&secret.name, names::dns_subdomain, name);
        }
    }
}
