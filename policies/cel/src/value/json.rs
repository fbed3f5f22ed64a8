//! From JSON to values and back.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{List, Map, Random};
use crate::Unknowns;
use crate::prelude::*;

/// JSON as a value that borrows from it.
#[inline]
pub(super) fn view<'a>(json: &'a Json, marks: Option<&'a Unknowns>) -> Value<'a> {
    if let Some(why) = marks.and_then(|marks| marks.why.as_deref()) {
        return Value::Unknown(why);
    }
    match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Value::Double(number.as_f64().unwrap_or(0.0)), Value::Int)
        }
        Json::String(text) => match marks {
            Some(marks) => Random::with_placeholders(text, &marks.placeholders),
            None => text.as_str().into(),
        },
        Json::Array(items) => Value::List(List::Json(items, marks)),
        Json::Object(map) => Value::Map(Map::Json(map, marks)),
    }
}

/// A value as JSON. A small value can hold the same large one many times, hence the budget.
pub(super) fn copy(value: &Value, budget: &Budget) -> Result<Json> {
    budget.items(1)?;
    let text = |text: &str| budget.bytes(text.len()).map(|()| String::from(text));
    Ok(match value {
        Value::Null | Value::Optional(None) => Json::Null,
        Value::Bool(value) => (*value).into(),
        Value::Int(number) => (*number).into(),
        Value::Uint(number) => (*number).into(),
        Value::Double(number) if number.is_finite() => (*number).into(),
        Value::String(known) => text(known)?.into(),
        Value::Random(random) => text(random.shown())?.into(),
        Value::Bytes(bytes) => text(&BASE64_STANDARD.encode(bytes))?.into(),
        Value::List(list) => Json::Array(list.iter().map(|item| copy(&item, budget)).collect::<Result<_>>()?),
        Value::Map(map) => {
            budget.items(map.len()?)?;
            let entry = |(key, value): (Value, Value)| {
                let key = key.as_str().ok_or_else(|| failed(format!("a map's key is of type {}", key.type_name())))?;
                Ok((text(key)?, copy(&value, budget)?))
            };
            Json::Object(map.iter().map(entry).collect::<Result<_>>()?)
        }
        Value::Optional(Some(value)) => copy(value, budget)?,
        Value::Unknown(why) => return Err(unknown(*why)),
        _ => return Err(unknown(format!("the JSON of a value of type {}", value.type_name()))),
    })
}
