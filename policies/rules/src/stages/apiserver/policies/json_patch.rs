//! JSON Patch (RFC 6902), as lenient as the API server's library and in its words.

use podfate_cel::{self as cel, Error};
use serde_json::Value;

use super::apply_configuration::check_type_names;
use crate::base::go::quote;
use crate::base::json::text_at;
use crate::base::prelude::*;

/// The most values that one patch may copy or move. Each copy can double the object.
const MOST_COPIED: usize = 20_000;

enum Fault {
    /// A `test` does not hold, which skips the whole patch.
    TestFailed,
    TooLarge,
    Refused(String),
}

/// Applies the list of `JSONPatch{...}` that an expression gave.
pub(super) fn apply(patch: &cel::Value, object: &Value) -> Result<Value, Error> {
    let Value::Array(operations) = patch.to_json()? else {
        return Err(Error::Failed("type mismatch: JSONPatchType.expression should evaluate to array".into()));
    };
    for (key, value) in patch.items().iter().flatten().filter_map(cel::Value::entries).flatten() {
        if let Some(name) = value.object_type().filter(|_| key == "value") {
            check_type_names(&value, name)?;
        }
    }
    let (mut patched, mut room) = (object.clone(), MOST_COPIED);
    match operations.iter().try_for_each(|operation| run(operation, &mut patched, &mut room)) {
        Ok(()) => Ok(patched),
        Err(Fault::TestFailed) => Ok(object.clone()),
        Err(Fault::TooLarge) => Err(Error::Unknown("a patch that copies more than podfate follows".into())),
        Err(Fault::Refused(why)) => Err(Error::Failed(format!("JSON Patch: {why}"))),
    }
}

fn run(operation: &Value, object: &mut Value, room: &mut usize) -> Result<(), Fault> {
    let [name, path, from] = ["op", "path", "from"].map(|key| text_at(operation, key));
    let value = || operation.get("value").cloned().unwrap_or_default();
    let missing = |what: String| Fault::Refused(format!("{name} operation does not apply: {what}: missing value"));
    let failed = |at: &str, why: String| Fault::Refused(format!("error in {name} for path: '{at}': {why}"));
    match name {
        "add" | "remove" => {
            let (holder, key) =
                holder_of(object, path).ok_or_else(|| missing(format!("doc is missing path: {}", quote(path))))?;
            if name == "add" { add(holder, key, value()) } else { remove(holder, &key).map(drop) }
                .map_err(|why| failed(path, why))
        }
        "replace" if path.is_empty() => {
            *object = value();
            Ok(())
        }
        "replace" => {
            let (holder, key) =
                holder_of(object, path).ok_or_else(|| missing(format!("doc is missing path: {path}")))?;
            if holder.is_array() {
                remove(holder, &key).map_err(|_| missing(format!("doc is missing key: {path}")))?;
            }
            add(holder, key, value()).map_err(|why| failed(path, why))
        }
        "test" => {
            let found = match holder_of(object, path) {
                Some((holder, key)) => get(holder, &key).map_err(|why| failed(path, why))?,
                None if path.is_empty() => object.clone(),
                None => return Err(missing(format!("is missing path: {path}"))),
            };
            if found == value() { Ok(()) } else { Err(Fault::TestFailed) }
        }
        "move" | "copy" => {
            let (holder, key) =
                holder_of(object, from).ok_or_else(|| missing(format!("doc is missing from path: {from}")))?;
            let taken = if name == "move" { remove(holder, &key) } else { get(holder, &key) }
                .map_err(|why| failed(&key, why))?;
            *room = room.checked_sub(size(&taken)).ok_or(Fault::TooLarge)?;
            let (holder, key) =
                holder_of(object, path).ok_or_else(|| missing(format!("doc is missing destination path: {path}")))?;
            add(holder, key, taken).map_err(|why| failed(path, why))
        }
        _ => Err(Fault::Refused(format!("Unexpected kind: {name}"))),
    }
}

/// The map or list that holds what a JSON pointer leads to, and the last key.
fn holder_of<'a>(object: &'a mut Value, pointer: &str) -> Option<(&'a mut Value, String)> {
    let (way, key) = pointer.rsplit_once('/')?;
    let holder = object.pointer_mut(way).filter(|it| it.is_object() || it.is_array())?;
    Some((holder, key.replace("~1", "/").replace("~0", "~")))
}

/// A position below `count`. A negative one counts from the end.
fn position(key: &str, count: usize) -> Result<usize, String> {
    let index: isize = key.parse().map_err(|_| format!("strconv.Atoi: parsing {}: invalid syntax", quote(key)))?;
    let position = if index < 0 { count.checked_add_signed(index) } else { Some(index.unsigned_abs()) };
    position
        .filter(|it| *it < count)
        .ok_or(format!("Unable to access invalid index: {index}: invalid index referenced"))
}

/// A key that a map lacks reads as null.
fn get(holder: &Value, key: &str) -> Result<Value, String> {
    let found = match holder {
        Value::Array(items) => items.get(position(key, items.len())?),
        _ => holder.get(key),
    };
    Ok(found.cloned().unwrap_or_default())
}

fn add(holder: &mut Value, key: String, value: Value) -> Result<(), String> {
    match holder {
        Value::Array(items) if key == "-" => items.push(value),
        Value::Array(items) => items.insert(position(&key, items.len() + 1)?, value),
        Value::Object(fields) => _ = fields.insert(key, value),
        _ => {}
    }
    Ok(())
}

fn remove(holder: &mut Value, key: &str) -> Result<Value, String> {
    if let Value::Array(items) = holder {
        return Ok(items.remove(position(key, items.len())?));
    }
    let removed = holder.as_object_mut().and_then(|fields| fields.remove(key));
    removed.ok_or(format!("Unable to remove nonexistent key: {key}: missing value"))
}

/// The number of values, with a long text counted as several.
fn size(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(size).sum(),
        Value::Object(fields) => fields.values().map(size).sum(),
        _ => value.as_str().map_or(0, |text| text.len() / 64),
    }
}
