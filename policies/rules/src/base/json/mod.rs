//! JSON in and out: typed reading with field paths, and Go's ways of writing text.

mod mismatch;
mod reader;

use podfate_api::Json;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::InputError;
use crate::base::prelude::*;
pub(crate) use mismatch::mismatch_without_value;
pub(crate) use reader::{read, read_noting_typos};

pub(crate) fn parse(text: &str) -> Result<Value, InputError> {
    serde_json::from_str(text).map_err(|error| InputError::new(FieldPath::ROOT, format!("not JSON: {error}")))
}

/// Reads a request or a part of one. Null stands for an absent key, and an error names its field.
pub(crate) fn read_text<T: DeserializeOwned>(text: &str) -> Result<T, InputError> {
    // Only the second way knows paths and nulls, but it builds a tree of every object in the text.
    serde_json::from_str(text).or_else(|_| reader::read_argument(&parse(text)?))
}

/// Reads an optional string as the type that it spells, such as a version or a time.
pub(crate) fn read_word<T: DeserializeOwned>(text: Option<String>, field: FieldPath) -> Result<Option<T>, InputError> {
    read(&text.into(), field)
}

/// Reads the field of `object` that `field` leads to. An absent one is read as null.
pub(crate) fn read_field<T: DeserializeOwned>(object: &Value, field: FieldPath) -> Result<T, InputError> {
    read(field.find_in(object), field)
}

/// Reads like [`read`], but refuses a misspelt field. In some files that would silently change every answer.
pub(crate) fn read_strictly<T: DeserializeOwned>(value: &Value, base: FieldPath) -> Result<T, InputError> {
    let (read, typos) = read_noting_typos(value, base)?;
    match typos.iter().find_map(|typo| Some((typo, typo.advice.as_ref()?))) {
        Some((typo, advice)) => {
            Err(InputError::new(typo.field.clone(), format!("unknown field `{}`. {advice}", typo.key())))
        }
        None => Ok(read),
    }
}

/// The value at a dotted path, or null.
pub(crate) fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').filter(|key| !key.is_empty()).try_fold(value, |value, key| value.get(key)).unwrap_or(&Value::Null)
}

/// The string at a dotted path, or the empty one.
pub(crate) fn text_at<'a>(value: &'a Value, path: &str) -> &'a str {
    at(value, path).as_str().unwrap_or_default()
}

/// The items of the list at a dotted path, or none.
pub(crate) fn items_at<'a>(value: &'a Value, path: &str) -> &'a [Value] {
    at(value, path).as_array().map_or(&[], Vec::as_slice)
}

/// Writes `value` as a tree. Kubernetes' and CRI's types always have a JSON form.
pub(crate) fn to_value(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

/// Writes `value` as text, without a tree on the way.
pub(crate) fn to_raw(value: &impl Serialize) -> Result<Json, InputError> {
    Json::of(value).map_err(|error| unwritable(&error))
}

/// The same, for text that stays in one place.
pub(crate) fn to_text(value: &impl Serialize) -> Result<String, InputError> {
    serde_json::to_string(value).map_err(|error| unwritable(&error))
}

fn unwritable(error: &serde_json::Error) -> InputError {
    InputError::in_argument("", format!("podfate cannot write its answer as JSON: {error}"))
}

/// Copies `base` with each field that `over` sets. `T` must leave out the others when it is written.
pub(crate) fn overlay<T: Clone + Serialize + DeserializeOwned>(base: &T, over: &T) -> T {
    let (Ok(Value::Object(mut fields)), Ok(Value::Object(given))) =
        (serde_json::to_value(base), serde_json::to_value(over))
    else {
        return over.clone();
    };
    fields.extend(given);
    read(&fields.into(), FieldPath::ROOT).unwrap_or_else(|_| over.clone())
}

#[test]
fn what_has_no_json_form_is_an_error() {
    let error = to_raw(&BTreeMap::from([((1, 2), 3)])).unwrap_err();
    assert_eq!(error.message, "podfate cannot write its answer as JSON: key must be a string");
}
