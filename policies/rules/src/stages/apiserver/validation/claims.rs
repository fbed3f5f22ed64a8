//! The templates of PersistentVolumeClaims, in ephemeral volumes and in StatefulSets.

use super::errors::Errors;
use super::{metadata, selectors};
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::base::{names, quantity};

const ACCESS_MODES: &[&str] = &["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"];

pub(super) fn check_ephemeral(volume: &v1::EphemeralVolumeSource, field: LazyPath, errors: &mut Errors) {
    let Some(template) = &volume.volume_claim_template else { return errors.required(field(), "") };
    if let Some(own) = &template.metadata {
        metadata::check_labels_and_annotations(own, &|| path!(field(), metadata), errors);
        for (key, value) in to_value(own).as_object().into_iter().flatten() {
            let is_unset = value == "" || value == 0;
            if !is_unset && key != "labels" && key != "annotations" {
                errors.forbidden(path!(field(), metadata[key]), "cannot be set");
            }
        }
    }
    check_spec(&template.spec, &|| path!(field(), spec), errors);
}

pub(super) fn check_spec(spec: &v1::PersistentVolumeClaimSpec, field: LazyPath, errors: &mut Errors) {
    check_access_modes(spec.access_modes.items(), &|| path!(field(), accessModes), errors);
    selectors::check(&spec.selector, &|| path!(field(), selector), errors);
    let (storage, reported) = (|| path!(field(), resources.requests.storage), || path!(field(), resources.storage));
    match spec.resources.as_ref().and_then(|resources| resources.requests.entry_of("storage")) {
        None => errors.renaming(&storage, &reported).required(storage(), ""),
        Some(size) if quantity::milli(size) <= 0 => {
            let size = quantity::canonical(size);
            errors.renaming(&storage, &reported).invalid(storage(), &size, "must be greater than zero");
        }
        Some(_) => {}
    }
    for (class, key) in [
        (&spec.storage_class_name, "storageClassName"),
        (&spec.volume_attributes_class_name, "volumeAttributesClassName"),
    ] {
        if let Some(name) = class.given() {
            errors.format(name, names::dns_subdomain, || field().key(key));
        }
    }
    errors.one_of(spec.volume_mode.as_deref(), &["Block", "Filesystem"], || path!(field(), volumeMode));
    check_data_sources(spec, field, errors);
}

fn check_access_modes(modes: &[String], field: LazyPath, errors: &mut Errors) {
    if modes.is_empty() {
        errors.required(field(), "at least 1 access mode is required");
    }
    modes.iter().for_each(|mode| errors.one_of(Some(mode), ACCESS_MODES, field));
    let is_exclusive = |mode: &String| mode == "ReadWriteOncePod";
    if modes.iter().any(is_exclusive) && !modes.iter().all(is_exclusive) {
        errors.forbidden(field(), "may not use ReadWriteOncePod with other access modes");
    }
}

fn check_data_sources(spec: &v1::PersistentVolumeClaimSpec, field: LazyPath, errors: &mut Errors) {
    let plain = spec.data_source.as_ref().map(|source| (&source.api_group, &source.kind, &source.name));
    let typed = spec.data_source_ref.as_ref().map(|source| (&source.api_group, &source.kind, &source.name));
    for (key, source) in [("dataSource", plain), ("dataSourceRef", typed)] {
        let Some((group, kind, name)) = source else { continue };
        errors.require(name, || path!(field().key(key), name));
        errors.require(kind, || path!(field().key(key), kind));
        match group.given() {
            Some(group) => errors.format(group, names::dns_subdomain, || path!(field().key(key), apiGroup)),
            None if kind == "PersistentVolumeClaim" => {}
            None => {
                let detail = "must be 'PersistentVolumeClaim' when referencing the default apiGroup";
                errors.invalid(field().key(key), kind, detail);
            }
        }
    }
    if let Some(namespace) = spec.data_source_ref.as_ref().and_then(|source| source.namespace.given()) {
        errors.format(namespace, names::dns_label, || path!(field(), dataSourceRef.namespace));
        if plain.is_some() {
            errors.invalid_value(field(), &"{}", "may not be specified when dataSourceRef.namespace is specified");
        }
    } else if plain.zip(typed).is_some_and(|(plain, typed)| plain != typed) {
        errors.invalid_value(field(), &"{}", "must match dataSourceRef");
    }
}
