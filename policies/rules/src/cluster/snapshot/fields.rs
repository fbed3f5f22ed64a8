//! Copies listed fields of an object.

use serde_json::{Map, Value};

use crate::base::prelude::*;

/// An object with only the fields at these dotted paths, and no null. A path leads through every item of a list.
pub(super) fn keep<'a>(object: &Value, paths: impl Iterator<Item = &'a str>) -> Value {
    let mut kept = Map::new().into();
    paths.for_each(|path| copy(object, path, &mut kept));
    without_nulls(&mut kept);
    kept
}

/// Copies the field at a dotted path, and the mappings and lists on the way to it.
fn copy(from: &Value, path: &str, to: &mut Value) {
    match (from, to, path.split_once('.')) {
        (Value::Array(items), Value::Array(kept), _) => {
            kept.resize(items.len(), Map::new().into());
            items.iter().zip(kept).for_each(|(item, kept)| copy(item, path, kept));
        }
        (_, Value::Object(kept), None) => {
            kept.extend(from.get(path).filter(|_| !path.is_empty()).map(|it| (path.into(), it.clone())))
        }
        (_, Value::Object(kept), Some((key, rest))) => match from.get(key) {
            Some(inner @ Value::Object(_)) => copy(inner, rest, kept.entry(key).or_insert_with(|| Map::new().into())),
            Some(inner @ Value::Array(_)) => {
                copy(inner, rest, kept.entry(key).or_insert_with(|| Vec::<Value>::new().into()))
            }
            _ => {}
        },
        _ => {}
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
