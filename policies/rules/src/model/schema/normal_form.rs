//! An object as it comes out of the API server's types: with defaults, and without what those do not keep.

use serde_json::Value;

use super::defaults;
use super::types::{Field, Schema, Shape};
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::base::quantity::{self, Quantity};

impl Schema {
    /// Drops unknown fields and zero values, adds every default, and spells quantities canonically.
    pub fn normalize(&self, object: &mut Value) {
        self.normalize_as(object, &self.of_kind(text_at(object, "kind")));
    }

    fn normalize_as(&self, value: &mut Value, shape: &Shape) {
        match (shape, &mut *value) {
            (_, Value::Null) if !matches!(shape, Shape::List(..) | Shape::Map { .. } | Shape::Time | Shape::Any) => {
                *value = shape.zero();
                self.normalize_as(value, shape);
            }
            (Shape::Quantity, Value::String(text)) => *text = quantity::canonical(&Quantity(text.trim().into())),
            (Shape::Quantity, Value::Number(it)) => *value = quantity::canonical(&Quantity(it.to_string())).into(),
            (Shape::Integer(_), Value::Number(number)) if number.is_f64() => {
                *value = (number.as_f64().unwrap_or_default() as i64).into();
            }
            (Shape::List(item, _), Value::Array(items)) => items.iter_mut().for_each(|it| self.normalize_as(it, item)),
            (Shape::Map { item, .. }, Value::Object(entries)) => {
                entries.values_mut().for_each(|entry| self.normalize_as(entry, item));
            }
            (Shape::Struct { .. }, Value::Object(fields)) => {
                let Some(known) = self.struct_of(shape) else { return };
                fields.retain(|key, value| {
                    let kept = known.fields.get(key.as_str()).filter(|field| is_kept(value, field));
                    kept.inspect(|field| self.normalize_as(value, &field.shape)).is_some()
                });
                for (key, fill) in &known.fills {
                    if !fields.contains_key(*key) {
                        let value = fields.entry(*key).or_insert(fill.clone());
                        if let Some(field) = known.fields.get(key).filter(|_| value.is_object()) {
                            self.normalize_as(value, &field.shape);
                        }
                    }
                }
                defaults::derive(known.name, fields);
            }
            _ => {}
        }
    }
}

/// Go cannot tell a zero value from an absent one, unless the field is a pointer.
fn is_kept(value: &Value, field: &Field) -> bool {
    match value {
        Value::Null => false,
        _ if field.is_pointer => true,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
    }
}
