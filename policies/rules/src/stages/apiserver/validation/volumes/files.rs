//! The files of ConfigMap, Secret, downward API and projected volumes.

use super::pod_certificate;
use crate::base::prelude::*;
use crate::stages::apiserver::validation::environment;
use crate::stages::apiserver::validation::errors::Errors;
use crate::stages::apiserver::validation::paths::descending;

const FIELD_PATHS: &[&str] =
    &["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
const SHORTEST_TOKEN_SECONDS: i64 = 600;
const LONGEST_TOKEN_SECONDS: i64 = 1 << 32;

pub(super) fn check(volume: &v1::Volume, field: LazyPath, errors: &mut Errors) {
    if let Some(map) = &volume.config_map {
        errors.require(&map.name, || path!(field(), configMap.name));
        check_mode(map.default_mode, || path!(field(), configMap.defaultMode), errors);
        check_keys(&map.items, &|| path!(field(), configMap), errors);
    }
    if let Some(secret) = &volume.secret {
        errors.require(secret.secret_name.text(), || path!(field(), secret.secretName));
        check_mode(secret.default_mode, || path!(field(), secret.defaultMode), errors);
        check_keys(&secret.items, &|| path!(field(), secret), errors);
    }
    if let Some(downward) = &volume.downward_api {
        check_mode(downward.default_mode, || path!(field(), downwardAPI.defaultMode), errors);
        check_downward(&downward.items, &|| path!(field(), downwardAPI), errors);
    }
    if let Some(projected) = &volume.projected {
        check_projected(projected, &|| path!(field(), projected), errors);
    }
}

fn check_mode(mode: Option<i32>, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    if let Some(mode) = mode.filter(|mode| !(0..=0o777).contains(mode)) {
        errors.invalid_value(field(), &mode, "must be a number between 0 and 0777 (octal), both inclusive");
    }
}

/// Says what is wrong with a file's path. The kubelet keeps names that start with two dots for its own links.
fn file_path(path: &str) -> Option<&'static str> {
    descending(path).or(path.starts_with("..").then_some("must not start with '..'"))
}

fn check_file(path: &str, mode: Option<i32>, field: LazyPath, errors: &mut Errors) {
    errors.require_format(path, file_path, || path!(field(), path));
    check_mode(mode, || path!(field(), mode), errors);
}

fn check_keys(items: &Option<Vec<v1::KeyToPath>>, field: LazyPath, errors: &mut Errors) {
    for (index, item) in items.items().iter().enumerate() {
        errors.require(&item.key, || path!(field(), items[index].key));
        check_file(&item.path, item.mode, &|| path!(field(), items[index]), errors);
    }
}

fn check_downward(files: &Option<Vec<v1::DownwardAPIVolumeFile>>, source: LazyPath, errors: &mut Errors) {
    for (index, file) in files.items().iter().enumerate() {
        let field = || path!(source(), items[index]);
        let errors = &mut errors.renaming(&field, source);
        check_file(&file.path, file.mode, &field, errors);
        match (&file.field_ref, &file.resource_field_ref) {
            (Some(selector), None) => {
                environment::check_field_ref(selector, FIELD_PATHS, &|| path!(field(), fieldRef), errors);
            }
            (None, Some(selector)) => {
                errors.require(selector.container_name.text(), || path!(field(), resourceFieldRef.containerName));
                environment::check_resource_ref(selector, &|| path!(field(), resourceFieldRef), errors);
            }
            (None, None) => errors.required(field(), "one of fieldRef and resourceFieldRef is required"),
            (Some(_), Some(_)) => {
                errors.invalid(
                    field(),
                    "resource",
                    "fieldRef and resourceFieldRef can not be specified simultaneously",
                );
            }
        }
    }
}

fn check_projected(projected: &v1::ProjectedVolumeSource, field: LazyPath, errors: &mut Errors) {
    check_mode(projected.default_mode, || path!(field(), defaultMode), errors);
    let mut taken = BTreeSet::new();
    for (index, source) in projected.sources.items().iter().enumerate() {
        let at = || path!(field(), sources[index]);
        let config_map = source.config_map.as_ref().map(|it| ("configMap", &it.name, &it.items));
        let mut paths = Vec::new();
        for (kind, name, items) in source.secret.iter().map(|it| ("secret", &it.name, &it.items)).chain(config_map) {
            errors.require(name, || path!(at().key(kind), name));
            check_keys(items, &|| at().key(kind), errors);
            paths.extend(items.items().iter().map(|item| (&item.path, name)));
        }
        if let Some(downward) = &source.downward_api {
            check_downward(&downward.items, &|| path!(at(), downwardAPI), errors);
            paths.extend(downward.items.items().iter().map(|file| (&file.path, &file.path)));
        }
        if let Some(bundle) = &source.cluster_trust_bundle {
            check_trust_bundle(bundle, &|| path!(at(), clusterTrustBundle), errors);
            paths.push((&bundle.path, &bundle.path));
        }
        if let Some(certificate) = &source.pod_certificate {
            let field = || path!(at(), podCertificate);
            pod_certificate::check(certificate, &field, errors);
            for (key, path) in pod_certificate::files(certificate) {
                errors.format(path, file_path, || field().key(key));
                paths.push((path, path));
            }
        }
        for (_, blamed) in paths.into_iter().filter(|(path, _)| !path.is_empty() && !taken.insert(*path)) {
            errors.invalid(field(), blamed, "conflicting duplicate paths");
        }
        if let Some(token) = &source.service_account_token {
            check_token(token, &|| path!(at(), serviceAccountToken), field, errors);
        }
        let kinds = [
            source.secret.is_some(),
            source.config_map.is_some(),
            source.downward_api.is_some(),
            source.service_account_token.is_some(),
            source.cluster_trust_bundle.is_some(),
            source.pod_certificate.is_some(),
        ];
        if kinds.into_iter().filter(|is_set| *is_set).count() > 1 {
            errors.forbidden(at(), "may not specify more than 1 volume type per source");
        }
    }
}

fn check_token(token: &v1::ServiceAccountTokenProjection, field: LazyPath, volume: LazyPath, errors: &mut Errors) {
    let lifetime = || path!(field(), expirationSeconds);
    match token.expiration_seconds {
        Some(seconds @ ..SHORTEST_TOKEN_SECONDS) => {
            errors.invalid_value(lifetime(), &seconds, "may not specify a duration less than 10 minutes");
        }
        Some(seconds) if seconds > LONGEST_TOKEN_SECONDS => {
            errors.invalid_value(lifetime(), &seconds, "may not specify a duration larger than 2^32 seconds");
        }
        _ => {}
    }
    errors.renaming(field, volume).require_format(&token.path, file_path, || path!(field(), path));
}

fn check_trust_bundle(bundle: &v1::ClusterTrustBundleProjection, field: LazyPath, errors: &mut Errors) {
    match (&bundle.name, &bundle.signer_name) {
        (None, None) => errors.required(field(), "either name or signerName must be specified"),
        (Some(name), Some(_)) => errors.invalid(field(), name, "only one of name and signerName may be used"),
        _ => {}
    }
    errors.require_format(&bundle.path, file_path, || path!(field(), path));
}
