//! Stands in for a generator plugin's object that changes one of a base's.

use podfate_manifests::Object;
use serde_json::{Value, json};

const BEHAVIOR: &str = "kustomize.config.k8s.io/behavior";

/// The item of `patches` that does to the base's keys what the object would. `None` if the object is a new one.
pub fn as_patch(object: &Object) -> Option<Value> {
    let mut patch = object.value();
    let behavior = patch.pointer_mut("/metadata/annotations")?.as_object_mut()?.remove(BEHAVIOR)?;
    match behavior.as_str()? {
        "merge" => {}
        "replace" => {
            for key in ["binaryData", "data", "stringData"] {
                match patch[key].as_object_mut() {
                    Some(entries) => _ = entries.insert("$patch".into(), "replace".into()),
                    None => patch[key] = Value::Null,
                }
            }
        }
        _ => return None,
    }
    Some(json!({"patch": patch.to_string()}))
}
