//! The functions that are named after types.

use super::sum::overflow;
use super::{Context, time};
use crate::prelude::*;
use crate::value::Opaque;

pub(super) fn call<'a>(context: &Context, arguments: &[Value<'a>]) -> Result<Value<'a>> {
    let [value] = arguments else { return Err(no_overload()) };
    let refused = || failed(format!("type conversion error from 'string' to '{}'", context.name));
    let unsigned_overflow = || failed("unsigned integer overflow");
    Ok(match (context.name, value) {
        ("type", _) => Value::Type(value.type_name()),
        (name, _) if name == "dyn" || name == value.type_name() => value.clone(),
        ("int", Value::Uint(number)) => Value::Int(i64::try_from(*number).map_err(|_| overflow())?),
        ("int", Value::Double(number)) if number.abs() < i64::MAX as f64 => Value::Int(*number as i64),
        ("int", Value::Double(_)) => return Err(overflow()),
        ("int", Value::String(text)) => Value::Int(text.parse().map_err(|_| refused())?),
        ("int", Value::Duration(nanoseconds)) => Value::Int(*nanoseconds),
        ("int", Value::Opaque(opaque)) => match &**opaque {
            Opaque::Timestamp(timestamp) => Value::Int(time::unix_seconds(timestamp)),
            _ => return Err(no_overload()),
        },
        ("uint", Value::Int(number)) => Value::Uint(u64::try_from(*number).map_err(|_| unsigned_overflow())?),
        ("uint", Value::Double(number)) if (0.0..u64::MAX as f64).contains(number) => Value::Uint(*number as u64),
        ("uint", Value::Double(_)) => return Err(unsigned_overflow()),
        ("uint", Value::String(text)) => {
            Value::Uint(text.parse().ok().filter(|_| !text.starts_with('+')).ok_or_else(refused)?)
        }
        ("double", Value::Int(number)) => Value::Double(*number as f64),
        ("double", Value::Uint(number)) => Value::Double(*number as f64),
        ("double", Value::String(text)) if text.contains(['p', 'P']) && text.contains(['x', 'X']) => {
            return Err(unknown("a double in hexadecimal"));
        }
        ("double", Value::String(text)) => {
            let is_in_range = |number: &f64| number.is_finite() || !text.contains(|c: char| c.is_ascii_digit());
            Value::Double(text.parse().ok().filter(is_in_range).ok_or_else(refused)?)
        }
        ("bool", Value::String(text)) => match &**text {
            "1" | "t" | "T" | "true" | "True" | "TRUE" => true.into(),
            "0" | "f" | "F" | "false" | "False" | "FALSE" => false.into(),
            _ => return Err(refused()),
        },
        ("bytes", Value::String(text)) => Value::Bytes(text.as_bytes().into()),
        ("string", _) => text_of(value)?.into(),
        _ => return Err(no_overload()),
    })
}

/// What `string(value)` gives.
pub(super) fn text_of(value: &Value) -> Result<String> {
    Ok(match value {
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) => shortest(*number),
        Value::String(text) => (**text).into(),
        Value::Bytes(bytes) => {
            str::from_utf8(bytes).map_err(|_| failed("invalid UTF-8 in bytes, cannot convert to string"))?.into()
        }
        Value::Duration(nanoseconds) => time::duration_text(*nanoseconds),
        _ => match value.opaque() {
            Some(Opaque::Timestamp(timestamp)) => time::timestamp_text(timestamp)?,
            Some(Opaque::Ip(address)) => address.to_string(),
            Some(Opaque::Cidr(cidr)) => format!("{}/{}", cidr.address, cidr.length),
            _ => return Err(value.unfit()),
        },
    })
}

/// A key or an index as an error shows it.
pub(crate) fn plain_text(value: &Value) -> String {
    value.as_str().map(String::from).or_else(|| text_of(value).ok()).unwrap_or_else(|| value.type_name().into())
}

/// A number as Go's `%g` writes it.
fn shortest(number: f64) -> String {
    if number.is_infinite() {
        return if number > 0.0 { "+Inf" } else { "-Inf" }.into();
    }
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) if !(-4..6).contains(&power) => format!("{digits}e{power:+03}"),
        _ => number.to_string(),
    }
}

/// Text in quotes, as Go's `%q` writes it. Beyond ASCII, only control characters are escaped.
pub(super) fn quoted(text: &str) -> String {
    quoted_with(text, |c| match u32::from(c) {
        code @ (0..0x20 | 0x7f) => Some(format!("\\x{code:02x}")),
        code @ 0x80..=0xa0 => Some(format!("\\u{code:04x}")),
        _ => None,
    })
}

/// Text in quotes, with the escapes that have a letter and those that `escape` gives.
pub(super) fn quoted_with(text: &str, escape: fn(char) -> Option<String>) -> String {
    let mut out = String::from('"');
    for c in text.chars() {
        let letter = "\x07\x08\t\n\x0b\x0c\r\\\"".chars().zip("abtnvfr\\\"".chars()).find(|(raw, _)| *raw == c);
        match (letter, escape(c)) {
            (Some((_, letter)), _) => out.extend(['\\', letter]),
            (None, Some(escaped)) => out.push_str(&escaped),
            (None, None) => out.push(c),
        }
    }
    out + "\""
}
