//! The defaults that a custom resource gets from its definition.

use serde_json::Value;

use crate::base::json::{at, items_at, text_at};

/// The schema of the version in which `object` is written.
pub(super) fn schema_for<'a>(object: &Value, definition: &'a Value) -> &'a Value {
    let version = text_at(object, "apiVersion").rsplit('/').next().unwrap_or_default();
    let served = items_at(definition, "spec.versions").iter().find(|it| text_at(it, "name") == version);
    served.map_or(&Value::Null, |it| at(it, "schema.openAPIV3Schema"))
}

pub(super) fn apply_defaults(value: &mut Value, schema: &Value) {
    match value {
        _ if schema.is_null() => {}
        Value::Array(items) => items.iter_mut().for_each(|item| apply_defaults(item, at(schema, "items"))),
        Value::Object(fields) => {
            let properties = at(schema, "properties");
            for (key, property) in properties.as_object().into_iter().flatten() {
                if let Some(default) = property.get("default").filter(|_| fields.get(key).is_none_or(Value::is_null)) {
                    fields.insert(key.clone(), default.clone());
                }
            }
            for (key, field) in fields {
                apply_defaults(field, properties.get(key).unwrap_or(at(schema, "additionalProperties")));
            }
        }
        _ => {}
    }
}
