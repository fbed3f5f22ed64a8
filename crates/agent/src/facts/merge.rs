//! JSON merge patches, by which one source of facts overrides another.

use serde_json::Value;

/// Lays `patch` over `target`: objects are merged key by key, null removes a key, and anything else replaces.
pub(super) fn merge(target: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else { return *target = patch };
    if !target.is_object() {
        *target = Value::Object(Default::default());
    }
    for (key, value) in patch {
        match (value, target.as_object_mut()) {
            (Value::Null, Some(fields)) => drop(fields.remove(&key)),
            (value, _) => merge(&mut target[&key], value),
        }
    }
}
