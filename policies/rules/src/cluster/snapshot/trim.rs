//! Cuts an object that pods refer to down to what rules read. What is left is safe to store, and seldom changes.
//!
//! Only listed fields are kept, so that a password in a field that nobody thought of is never written.

use serde_json::{Map, Value};

use super::fields::keep;
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, ResourceQuota, Secret, ServiceAccount, StorageClass};
use crate::cluster::objects::data::KEYS_ONLY;
use crate::cluster::objects::namespace_policy::{Account, MOUNTABLE_SECRETS};
use crate::model::fields::{DIGESTS, digests};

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
    let lists = ["apiVersion kind metadata.name metadata.namespace", kind.kept(), further];
    let Value::Object(mut kept) = keep(object, lists.into_iter().flat_map(str::split_whitespace)) else {
        return Value::Null;
    };
    if kind == StorageClass {
        // Where it is absent, a reader could not tell that from a snapshot that never kept it.
        kept.entry("allowVolumeExpansion").or_insert(false.into());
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
        if kind == ConfigMap && kept.get("immutable").is_some_and(|it| it == true) {
            annotations.insert(DIGESTS.into(), digests(object));
        }
    }
    if let Some(Value::Object(metadata)) = kept.get_mut("metadata").filter(|_| !annotations.is_empty()) {
        metadata.entry("annotations").or_insert(annotations.into());
    }
    kept.into()
}
