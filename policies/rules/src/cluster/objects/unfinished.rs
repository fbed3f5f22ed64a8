//! Objects that a tool still changes before it applies them: SOPS decrypts them, or Flux fills in their variables.

use alloc::borrow::Cow;

use serde_json::{Value, json};

use super::data::KEYS_ONLY;
use crate::base::json;
use crate::cluster::ContextKind::{self, ConfigMap, Namespace, PersistentVolume, PersistentVolumeClaim, Secret};

/// Blanks the values that SOPS encrypted. It leaves the keys readable, as in a snapshot that saved only those.
pub(in crate::cluster) fn without_encrypted_values(object: &Value) -> Cow<'_, Value> {
    if !(json::at(object, "sops").is_object() && matches!(ContextKind::of(object), Some(ConfigMap | Secret))) {
        return Cow::Borrowed(object);
    }
    let mut blanked = object.clone();
    for key in ["binaryData", "data", "stringData"] {
        let entries = blanked.get_mut(key).and_then(Value::as_object_mut);
        entries.into_iter().flat_map(|entries| entries.values_mut()).for_each(|value| *value = "".into());
    }
    if let Some(metadata) = blanked.get_mut("metadata").and_then(Value::as_object_mut) {
        metadata.insert("annotations".into(), json!({KEYS_ONLY: "true"}));
    }
    Cow::Owned(blanked)
}

/// Whether a placeholder such as `${SIZE}` stands where rules would take it at its word.
pub(in crate::cluster) fn has_open_settings(object: &Value) -> bool {
    let mut labels = json::at(object, "metadata.labels").as_object().into_iter().flatten();
    match ContextKind::of(object) {
        Some(Namespace) => labels.any(|(key, value)| key.starts_with("pod-security.") && has_placeholder(value)),
        Some(PersistentVolumeClaim | PersistentVolume) => has_placeholder(json::at(object, "spec")),
        _ => false,
    }
}

pub(in crate::cluster) fn has_placeholder(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("${"),
        Value::Array(items) => items.iter().any(has_placeholder),
        Value::Object(fields) => fields.values().any(has_placeholder),
        _ => false,
    }
}
