//! Whether JSON fits the API server's types, in the words of its strict decoder.

use serde_json::Value;

use super::types::{Schema, Shape};
use crate::base::go::quote;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::base::quantity;

const NO_QUANTITY: &str = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

/// Where a value stands: as an unknown field is named, and as one of the wrong type is.
#[derive(Clone, Default)]
struct Place {
    path: FieldPath,
    holder: &'static str,
    struct_fields: FieldPath,
}

impl Schema {
    /// Decodes an object that a patch has changed, and gives the server's complaint if it does not fit.
    pub fn decode(&self, object: &Value) -> Result<(), String> {
        let mut unknown = Vec::new();
        self.decode_as(object, &self.of_kind(text_at(object, "kind")), &Place::default(), &mut unknown)?;
        if unknown.is_empty() { Ok(()) } else { Err(format!("strict decoding error: {}", unknown.join(", "))) }
    }

    fn decode_as(&self, value: &Value, shape: &Shape, at: &Place, unknown: &mut Vec<String>) -> Result<(), String> {
        match (shape, value) {
            (Shape::Any, _)
            | (_, Value::Null)
            | (Shape::Flag, Value::Bool(_))
            | (Shape::Text | Shape::Time | Shape::IntOrString, Value::String(_))
            | (Shape::Quantity, Value::Number(_)) => Ok(()),
            (Shape::Quantity, _) => value.as_str().and_then(quantity::parse).map(drop).ok_or(NO_QUANTITY.into()),
            (Shape::Integer(64), _) if value.is_i64() => Ok(()),
            (Shape::Integer(_) | Shape::IntOrString, _)
                if value.as_i64().is_some_and(|it| i32::try_from(it).is_ok()) =>
            {
                Ok(())
            }
            (Shape::List(item, _), Value::Array(items)) => items.iter().enumerate().try_for_each(|(index, it)| {
                self.decode_as(it, item, &Place { path: at.path.clone().then(index), ..at.clone() }, unknown)
            }),
            (Shape::Map { item, .. }, Value::Object(entries)) => {
                entries.values().try_for_each(|entry| self.decode_as(entry, item, at, unknown))
            }
            (Shape::Struct { .. }, Value::Object(fields)) => fields.iter().try_for_each(|(key, value)| {
                let path = at.path.clone().then(key);
                let Some((known, below)) = self.struct_of(shape).zip(self.below(shape, key)) else {
                    unknown.push(format!("unknown field {}", quote(&path.to_string())));
                    return Ok(());
                };
                let place = Place { path, holder: known.name, struct_fields: at.struct_fields.clone().then(key) };
                self.decode_as(value, below, &place, unknown)
            }),
            _ => Err(format!(
                "json: cannot unmarshal {} into Go struct field {}.{} of type {}",
                json_type(value),
                at.holder,
                at.struct_fields,
                self.go_type(shape)
            )),
        }
    }

    fn go_type(&self, shape: &Shape) -> String {
        match shape {
            Shape::Flag => "bool".into(),
            Shape::Integer(bits) => format!("int{bits}"),
            Shape::IntOrString => "int32".into(),
            Shape::List(item, _) => format!("[]{}", self.go_type(item)),
            Shape::Map { item, .. } if matches!(**item, Shape::Quantity) => "v1.ResourceList".into(),
            Shape::Map { item, .. } => format!("map[string]{}", self.go_type(item)),
            _ => self.struct_of(shape).map_or("string".into(), |known| format!("v1.{}", known.name)),
        }
    }
}

fn json_type(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
