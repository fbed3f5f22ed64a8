//! Cuts an object that pods refer to down to what rules read. What is left is safe to store, and seldom changes.

use serde_json::{Map, Value};

use super::ContextKind::{self, ConfigMap, Namespace, PersistentVolume, Pod, Secret, ServiceAccount, StorageClass};
use super::data::KEYS_ONLY;
use super::namespace_policy::{Account, MOUNTABLE_SECRETS};
use crate::base::prelude::*;

/// No others are kept: `kubectl apply` copies a whole object, a Secret's values too, into an annotation.
const ANNOTATIONS: &[&str] = &[
    KEYS_ONLY,
    MOUNTABLE_SECRETS,
    "pv.beta.kubernetes.io/gid",
    "storageclass.beta.kubernetes.io/is-default-class",
    "storageclass.kubernetes.io/is-default-class",
    "volume.beta.kubernetes.io/storage-class",
];

pub(super) fn trim(mut object: Value, keys_only: bool) -> Value {
    let kind = ContextKind::of(&object);
    let limits_secrets =
        kind == Some(ServiceAccount) && Account::read(&object).is_ok_and(|account| account.limits_secrets);
    let Value::Object(fields) = &mut object else { return object };
    let unread: &[&str] = match kind {
        Some(Pod) => &[],
        Some(Namespace) => &["spec", "status"],
        Some(ServiceAccount) if !limits_secrets => &["secrets"],
        Some(StorageClass) => &["parameters", "mountOptions"],
        _ => &["description", "status"],
    };
    fields.retain(|key, _| !unread.contains(&key.as_str()));
    let is_blanked = keys_only && matches!(kind, Some(ConfigMap | Secret));
    if is_blanked {
        blank_values(fields);
    }
    if let Some(Value::Object(metadata)) = fields.get_mut("metadata") {
        trim_metadata(metadata, kind, is_blanked);
    }
    if let Some(Value::Object(driver)) = object.pointer_mut("/spec/csi") {
        driver.remove("volumeAttributes");
    }
    if let Some(Value::Object(holder)) = object.pointer_mut("/spec/claimRef") {
        holder.retain(|key, _| key == "name" || key == "namespace");
    }
    without_nulls(&mut object);
    object
}

fn blank_values(fields: &mut Map<String, Value>) {
    for (_, entries) in
        fields.iter_mut().filter(|(key, _)| ["data", "binaryData", "stringData"].contains(&key.as_str()))
    {
        entries.as_object_mut().into_iter().flat_map(Map::values_mut).for_each(|value| *value = "".into());
    }
}

fn trim_metadata(metadata: &mut Map<String, Value>, kind: Option<ContextKind>, is_blanked: bool) {
    let kept: &[&str] = match kind {
        Some(Pod) => {
            return metadata.retain(|key, _| {
                ["name", "namespace", "uid", "creationTimestamp", "annotations", "labels"].contains(&key.as_str())
            });
        }
        Some(Namespace | PersistentVolume) => &["name", "labels"],
        _ => &["name", "namespace"],
    };
    let mut annotations = if let Some(Value::Object(all)) = metadata.remove("annotations") { all } else { Map::new() };
    annotations.retain(|key, _| ANNOTATIONS.contains(&key.as_str()));
    if is_blanked {
        annotations.insert(KEYS_ONLY.into(), "true".into());
    }
    metadata.retain(|key, _| kept.contains(&key.as_str()));
    if !annotations.is_empty() {
        metadata.insert("annotations".into(), annotations.into());
    }
}

fn without_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(without_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(without_nulls),
        _ => {}
    }
}
