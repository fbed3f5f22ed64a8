//! Cuts an object that pods refer to down to what rules read. What is left is safe to store, and seldom changes.
//!
//! Only listed fields are kept, so that a password in a field that nobody thought of is never written.

use serde_json::{Map, Value};

use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, ResourceQuota, Secret, ServiceAccount};
use crate::cluster::objects::data::KEYS_ONLY;
use crate::cluster::objects::namespace_policy::{Account, MOUNTABLE_SECRETS};

/// What to keep of the fields that only some hosts want.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail {
    /// A ConfigMap or Secret loses its values.
    pub keys_only: bool,
    /// Whether a quota keeps what is in use, which is true only for the moment.
    pub with_usage: bool,
}

/// The annotations to keep. `kubectl apply` copies a whole object, a Secret's values too, into another one.
const ANNOTATIONS: &[&str] = &[
    KEYS_ONLY,
    MOUNTABLE_SECRETS,
    "pv.beta.kubernetes.io/gid",
    "storageclass.beta.kubernetes.io/is-default-class",
    "storageclass.kubernetes.io/is-default-class",
    "volume.beta.kubernetes.io/storage-class",
];

const VALUES: [&str; 3] = ["binaryData", "data", "stringData"];

/// Null for a kind that pods do not refer to.
pub(in crate::cluster) fn trim(object: &Value, detail: Detail) -> Value {
    let Some(kind) = ContextKind::of(object) else { return Value::Null };
    let further = match kind {
        ResourceQuota if detail.with_usage => "status.used",
        ServiceAccount if Account::read(object).is_ok_and(|account| account.limits_secrets) => "secrets",
        _ => "",
    };
    let mut kept = Map::new();
    let lists = ["apiVersion kind metadata.name metadata.namespace", kind.kept(), further];
    for path in lists.into_iter().flat_map(str::split_whitespace) {
        copy(object, path, &mut kept);
    }
    let mut annotations: Map<String, Value> = ANNOTATIONS
        .iter()
        .filter_map(|key| Some(((*key).into(), object.get("metadata")?.get("annotations")?.get(key)?.clone())))
        .collect();
    if detail.keys_only && matches!(kind, ConfigMap | Secret) {
        for (_, entries) in kept.iter_mut().filter(|(key, _)| VALUES.contains(&key.as_str())) {
            entries.as_object_mut().into_iter().flat_map(Map::values_mut).for_each(|value| *value = "".into());
        }
        annotations.insert(KEYS_ONLY.into(), "true".into());
    }
    if let Some(Value::Object(metadata)) = kept.get_mut("metadata").filter(|_| !annotations.is_empty()) {
        metadata.entry("annotations").or_insert(annotations.into());
    }
    let mut kept = kept.into();
    without_nulls(&mut kept);
    kept
}

/// Copies the field at a dotted path, and the mappings on the way to it.
fn copy(from: &Value, path: &str, to: &mut Map<String, Value>) {
    let Some((key, rest)) = path.split_once('.') else {
        return to.extend(from.get(path).filter(|_| !path.is_empty()).map(|value| (path.into(), value.clone())));
    };
    if let Some(inner @ Value::Object(_)) = from.get(key)
        && let Value::Object(kept) = to.entry(key).or_insert_with(|| Map::new().into())
    {
        copy(inner, rest, kept);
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
