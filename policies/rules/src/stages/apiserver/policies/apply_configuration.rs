//! An apply configuration, merged into an object as server-side apply would.

use podfate_cel::{self as cel, Error};
use serde_json::Value;

use crate::base::go::quote;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::model::schema::{Merge, Schema, Shape};

/// Merges the `Object{...}` that an expression gave.
pub(super) fn apply(
    patch: &cel::Value,
    object: &Value,
    schema: &Schema,
    replaces_atomics: bool,
) -> Result<Value, Error> {
    let json = patch.to_json()?;
    if patch.object_type().is_none() {
        return Err(Error::Failed("unsupported return type from ApplyConfiguration expression: map".into()));
    }
    check_type_names(patch, "Object")?;
    let (shape, mut atomics) = (schema.of_kind(text_at(object, "kind")), Vec::new());
    let failed = |why: String| Error::Failed(format!("error applying patch: {why}"));
    check(&json, &shape, schema, "", &mut atomics)
        .map_err(|why| failed(format!("failed to convert patch object to typed object: {why}")))?;
    if !atomics.is_empty() && !replaces_atomics {
        let fields = atomics.join(", ");
        return Err(failed(format!(
            "invalid ApplyConfiguration: may not mutate atomic arrays, maps or structs: {fields}"
        )));
    }
    let mut merged = object.clone();
    merge(&mut merged, json, &shape, schema);
    Ok(merged)
}

/// Checks that each literal's type is named after its place, as in `Object.spec.containers{...}`.
pub(super) fn check_type_names(value: &cel::Value, expected: &str) -> Result<(), Error> {
    if let Some(name) = value.object_type().filter(|name| *name != expected) {
        return Err(Error::Failed(format!(
            "type mismatch: unexpected type name {}, expected {}, which matches field name path from root Object type",
            quote(name),
            quote(expected)
        )));
    }
    value.items().iter().flatten().try_for_each(|item| check_type_names(item, expected))?;
    value.entries().iter().flatten().try_for_each(|(key, entry)| check_type_names(entry, &format!("{expected}.{key}")))
}

/// Holds the patch to the schema, and lists the atomic fields that it sets.
fn check(patch: &Value, shape: &Shape, schema: &Schema, at: &str, atomics: &mut Vec<String>) -> Result<(), String> {
    if shape.is_atomic() && !patch.is_null() {
        atomics.push(at.into());
    }
    let expected = match (shape, patch) {
        (Shape::Struct { .. } | Shape::Map { .. }, Value::Object(fields)) => {
            return fields.iter().try_for_each(|(key, field)| {
                let at = format!("{at}.{key}");
                let below = schema.below(shape, key).ok_or(format!("{at}: field not declared in schema"))?;
                check(field, below, schema, &at, atomics)
            });
        }
        (Shape::List(item, how), Value::Array(items)) => {
            let mut seen = Vec::new();
            for (index, it) in items.iter().enumerate() {
                if let Merge::ByKeys(keys) = how {
                    let key = spelt_key(it, keys).map_err(|why| format!("{at}: element {index}: {why}"))?;
                    if seen.contains(&key) {
                        return Err(format!("{at}: duplicate entries for key {key}"));
                    }
                    seen.push(key);
                }
                check(it, item, schema, &format!("{at}[{index}]"), atomics)?;
            }
            return Ok(());
        }
        (_, Value::Null)
        | (Shape::Any | Shape::Time | Shape::Quantity | Shape::IntOrString, _)
        | (Shape::Text, Value::String(_))
        | (Shape::Flag, Value::Bool(_))
        | (Shape::Integer(_), Value::Number(_)) => return Ok(()),
        (Shape::Text, _) => {
            return Err(format!("{at}: expected string, got &value.valueUnstructured{{Value:{patch}}}"));
        }
        (Shape::Flag, _) => "boolean",
        (Shape::Integer(_), _) => "numeric (int or float)",
        (Shape::List(..), _) => "list",
        (Shape::Struct { .. } | Shape::Map { .. }, _) => "map",
    };
    Err(format!(
        "{at}: expected {expected}, got &{{{}}}",
        patch.as_str().map_or_else(|| patch.to_string(), String::from)
    ))
}

/// What identifies a list's item, as in `[containerPort=80,protocol="TCP"]`.
fn spelt_key(item: &Value, keys: &[&str]) -> Result<String, String> {
    let fields = item.as_object().ok_or("associative list with keys may not have non-map elements")?;
    let spelt = |key: &&str| match fields.get(*key) {
        Some(value) => Ok(format!("{key}={value}")),
        None if *key == "protocol" => Ok(format!("{key}=\"TCP\"")),
        None => Err(format!(
            "associative list with keys has an element that omits key field {} (and doesn't have default value)",
            quote(key)
        )),
    };
    Ok(format!("[{}]", keys.iter().map(spelt).collect::<Result<Vec<_>, _>>()?.join(",")))
}

fn merge(object: &mut Value, patch: Value, shape: &Shape, schema: &Schema) {
    match (object, patch, shape) {
        (object, patch, _) if shape.is_atomic() => *object = patch,
        (Value::Object(fields), Value::Object(changes), _) => {
            for (key, change) in changes {
                let below = schema.below(shape, &key).unwrap_or(&Shape::Any);
                merge(fields.entry(key).or_insert(Value::Null), change, below, schema);
            }
        }
        (Value::Array(items), Value::Array(changes), Shape::List(item, how)) => {
            let key = |it: &Value| match how {
                Merge::ByKeys(keys) => spelt_key(it, keys).unwrap_or_default(),
                _ => it.to_string(),
            };
            let keyed = |list: Vec<Value>| Vec::from_iter(list.into_iter().map(|it| (key(&it), it)));
            let own = keyed(core::mem::take(items));
            *items = merge_items(own, keyed(changes), |object, patch| merge(object, patch, item, schema));
        }
        (Value::Object(_) | Value::Array(_), Value::Null, _) => {}
        (object, patch, _) => *object = patch,
    }
}

/// Merges two lists by their items' keys. The patch's items keep their order, and each comes after those of the object's
/// own that stand before the next one that both have.
fn merge_items(
    own: Vec<(String, Value)>,
    changes: Vec<(String, Value)>,
    merge: impl Fn(&mut Value, Value),
) -> Vec<Value> {
    let is_changed = |key: &String| changes.iter().any(|(changed, _)| changed == key);
    let (mut merged, mut passed) = (Vec::new(), 0);
    for (index, (key, change)) in changes.iter().enumerate() {
        let position = |key: &String| own.iter().position(|(its, _)| its == key);
        let next_shared = changes.iter().skip(index).find_map(|(key, _)| position(key));
        let end = next_shared.filter(|end| *end >= passed).unwrap_or(own.len());
        let kept = own.iter().take(end).skip(passed).filter(|(key, _)| !is_changed(key));
        merged.extend(kept.map(|(_, item)| item.clone()));
        passed = end;
        let mut item = own.iter().find(|(its, _)| its == key).map_or(Value::Null, |(_, item)| item.clone());
        merge(&mut item, change.clone());
        merged.push(item);
    }
    merged.extend(own.iter().skip(passed).filter(|(key, _)| !is_changed(key)).map(|(_, item)| item.clone()));
    merged
}
