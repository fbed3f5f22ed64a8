//! The words for a value of the wrong type.

use serde_json::Value;

use crate::base::go::quote;
use crate::base::prelude::*;

/// Words a value of the wrong type, such as `expected a string, found the number 2; put the value in quotes`.
pub(super) fn mismatch(expected: &str, value: &Value) -> String {
    let found = match value {
        Value::Bool(flag) => format!("the boolean {flag}"),
        Value::Number(number) => format!("the number {number}"),
        Value::String(text) => format!("the string {}", quote(&text.chars().take(60).collect::<String>())),
        _ => return mismatch_without_value(expected, value),
    };
    sentence(expected, &found, value)
}

/// Words a value of the wrong type without quoting it, for a field that may hold a password.
pub(crate) fn mismatch_without_value(expected: &str, value: &Value) -> String {
    let found = match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a mapping",
    };
    sentence(expected, found, value)
}

fn sentence(expected: &str, found: &str, value: &Value) -> String {
    let needs_quotes = expected == "a string" && (value.is_boolean() || value.is_number());
    format!("expected {expected}, found {found}{}", if needs_quotes { "; put the value in quotes" } else { "" })
}
