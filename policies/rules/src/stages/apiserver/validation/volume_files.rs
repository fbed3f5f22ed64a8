//! The files of ConfigMap, Secret, downward API and projected volumes.

use super::Field;
use super::errors::Errors;
use super::mounts::descending;
use crate::base::prelude::*;
use crate::model::pod::subscript;

const FIELD_PATHS: &[&str] =
    &["metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid"];
const SHORTEST_TOKEN_SECONDS: i64 = 600;

pub(super) fn check(volume: &v1::Volume, field: Field, errors: &mut Errors) {
    let config_map = volume.config_map.as_ref().map(|it| ("configMap", it.default_mode, &it.items));
    let secret = volume.secret.as_ref().map(|it| ("secret", it.default_mode, &it.items));
    for (source, mode, items) in config_map.into_iter().chain(secret) {
        let field = || field().key(source);
        check_mode(mode, || path!(field(), defaultMode), errors);
        check_keys(items, &field, errors);
    }
    if let Some(downward) = &volume.downward_api {
        check_mode(downward.default_mode, || path!(field(), downwardAPI.defaultMode), errors);
        check_downward(&downward.items, &|| path!(field(), downwardAPI), errors);
    }
    if let Some(projected) = &volume.projected {
        check_projected(projected, field, errors);
    }
}

fn check_mode(mode: Option<i32>, field: impl FnOnce() -> FieldPath, errors: &mut Errors) {
    if let Some(mode) = mode.filter(|mode| !(0..=0o777).contains(mode)) {
        errors.invalid_value(field(), &mode, "must be a number between 0 and 0777 (octal), both inclusive");
    }
}

fn check_file(path: &str, mode: Option<i32>, field: Field, errors: &mut Errors) {
    if path.is_empty() {
        errors.required(path!(field(), path), "");
    }
    errors.format(path, descending, || path!(field(), path));
    check_mode(mode, || path!(field(), mode), errors);
}

fn check_keys(items: &Option<Vec<v1::KeyToPath>>, field: Field, errors: &mut Errors) {
    for (index, item) in items.items().iter().enumerate() {
        check_file(&item.path, item.mode, &|| path!(field(), items[index]), errors);
    }
}

fn check_downward(files: &Option<Vec<v1::DownwardAPIVolumeFile>>, field: Field, errors: &mut Errors) {
    for (index, file) in files.items().iter().enumerate() {
        let field = || path!(field(), items[index]);
        check_file(&file.path, file.mode, &field, errors);
        if let Some(path) = file.field_ref.as_ref().map(|it| it.field_path.as_str()) {
            let is_one_key = matches!(subscript(path), Some(("metadata.labels" | "metadata.annotations", _)));
            if !is_one_key {
                errors.one_of(Some(path), FIELD_PATHS, || path!(field(), fieldRef.fieldPath));
            }
        }
        if file.resource_field_ref.as_ref().is_some_and(|it| it.container_name.given().is_none()) {
            errors.required(path!(field(), resourceFieldRef.containerName), "");
        }
    }
}

fn check_projected(projected: &v1::ProjectedVolumeSource, field: Field, errors: &mut Errors) {
    check_mode(projected.default_mode, || path!(field(), projected.defaultMode), errors);
    let mut taken = BTreeSet::new();
    for (index, source) in projected.sources.items().iter().enumerate() {
        let at = || path!(field(), projected.sources[index]);
        let config_map = source.config_map.as_ref().map(|it| ("configMap", &it.name, &it.items));
        let mut paths = Vec::new();
        for (kind, name, items) in source.secret.iter().map(|it| ("secret", &it.name, &it.items)).chain(config_map) {
            check_keys(items, &|| at().key(kind), errors);
            paths.extend(items.items().iter().map(|item| (&item.path, name)));
        }
        if let Some(downward) = &source.downward_api {
            check_downward(&downward.items, &|| path!(at(), downwardAPI), errors);
            paths.extend(downward.items.items().iter().map(|file| (&file.path, &file.path)));
        }
        for (_, blamed) in paths.into_iter().filter(|(path, _)| !taken.insert(*path)) {
            errors.invalid(path!(field(), projected), blamed, "conflicting duplicate paths");
        }
        let lifetime = source.service_account_token.as_ref().and_then(|token| token.expiration_seconds);
        if let Some(seconds) = lifetime.filter(|seconds| *seconds < SHORTEST_TOKEN_SECONDS) {
            let detail = "may not specify a duration less than 10 minutes";
            errors.invalid_value(path!(at(), serviceAccountToken.expirationSeconds), &seconds, detail);
        }
    }
}
