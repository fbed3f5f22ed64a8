//! What a scalar means: YAML 1.1 as kubectl's YAML library reads it, and numbers as Go prints them.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Scalar<'a> {
    Null,
    Bool(bool),
    Signed(i64),
    /// An integer that does not fit `Signed`.
    Unsigned(u64),
    Float(f64),
    Text(Cow<'a, str>),
}

impl<'a> Scalar<'a> {
    /// A scalar without quotes or a tag.
    pub fn plain(text: Cow<'a, str>) -> Self {
        match &*text {
            "" | "~" | "null" | "Null" | "NULL" => Scalar::Null,
            "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => Scalar::Bool(true),
            "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => Scalar::Bool(false),
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Scalar::Float(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Scalar::Float(f64::NEG_INFINITY),
            ".nan" | ".NaN" | ".NAN" => Scalar::Float(f64::NAN),
            other => number(other).unwrap_or(Scalar::Text(text)),
        }
    }

    /// A scalar with one of YAML's own tags, such as `!!int`, given without the `!!`.
    pub fn tagged(tag: &str, text: Cow<'a, str>) -> Result<Self, String> {
        if tag == "binary" {
            let bytes = STANDARD.decode(text.replace(['\n', '\r'], "")).map_err(|_| "!!binary needs base64 text")?;
            return Ok(Scalar::Text(String::from_utf8_lossy(&bytes).into_owned().into()));
        }
        if !matches!(tag, "null" | "bool" | "int" | "float") {
            return Ok(Scalar::Text(text));
        }
        match (tag, Scalar::plain(text)) {
            ("null", value @ Scalar::Null)
            | ("bool", value @ Scalar::Bool(_))
            | ("int", value @ (Scalar::Signed(_) | Scalar::Unsigned(_)))
            | ("float", value @ (Scalar::Signed(_) | Scalar::Float(_))) => Ok(value),
            _ => Err(format!("this value is not the !!{tag} that its tag says")),
        }
    }

    /// Turns it into a key. JSON's keys are strings, so the key `on` becomes "true".
    pub fn into_key(self) -> Result<Cow<'a, str>, &'static str> {
        Ok(match self {
            Scalar::Text(text) => text,
            Scalar::Bool(value) => value.to_string().into(),
            Scalar::Signed(value) => value.to_string().into(),
            Scalar::Float(value) => float_key(value as f32).into(),
            Scalar::Null => return Err("a key cannot be empty or null; put it in quotes"),
            Scalar::Unsigned(_) => return Err("this number is too large for a key; put it in quotes"),
        })
    }

    pub fn write_json(&self, out: &mut Vec<u8>) {
        let written = match *self {
            Scalar::Null => serde_json::to_writer(out, &()),
            Scalar::Bool(value) => serde_json::to_writer(out, &value),
            Scalar::Signed(value) => serde_json::to_writer(out, &value),
            Scalar::Unsigned(value) => serde_json::to_writer(out, &value),
            // Helm prints large whole numbers as 1.00062e+09, and they must reach integer fields.
            Scalar::Float(value) if value.fract() == 0.0 && value.abs() < i64::MAX as f64 => {
                serde_json::to_writer(out, &(value as i64))
            }
            Scalar::Float(value) => serde_json::to_writer(out, &value),
            Scalar::Text(ref text) => serde_json::to_writer(out, text),
        };
        written.expect("a scalar can always be written to memory");
    }
}

fn number(text: &str) -> Option<Scalar<'static>> {
    if !text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '+' | '-' | '.')) {
        return None;
    }
    let text: Cow<str> = if text.contains('_') { text.replace('_', "").into() } else { text.into() };
    // Rust's grammar for floats is YAML's, apart from the words for what is not finite.
    integer(&text).or_else(|| text.parse().ok().filter(|value: &f64| value.is_finite()).map(Scalar::Float))
}

fn integer(text: &str) -> Option<Scalar<'static>> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', _, ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    let value = if text.starts_with('-') { -i128::from(magnitude) } else { i128::from(magnitude) };
    i64::try_from(value).map(Scalar::Signed).ok().or((text == unsigned).then_some(Scalar::Unsigned(magnitude)))
}

/// Go's shortest `%g` of a 32-bit float.
fn float_key(value: f32) -> String {
    let scientific = format!("{value:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..=5)) => value.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.to_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}
