//! JSON to block YAML that YAML 1.1 and 1.2 readers both read back unchanged.

use std::fmt::Write;

use serde_json::Value;

use crate::scalar::Scalar;
use crate::yaml::is_forbidden;

/// The longest key that is written plainly. Readers look no further than 1,024 characters for a key's colon; a longer
/// key needs `? `.
const LONGEST_SIMPLE_KEY: usize = 1000;

/// One YAML document in kubectl's layout, ending with a newline.
///
/// ```
/// let value = serde_json::json!({"labels": {"spot": "yes", "zone": "a"}});
/// assert_eq!(podfate_manifests::to_yaml(&value), "labels:\n  spot: \"yes\"\n  zone: a\n");
/// ```
pub fn to_yaml(value: &Value) -> String {
    let mut out = String::new();
    write_value(&mut out, value, 0);
    out
}

/// Writes from where the line stands; further lines get `indent`.
fn write_value(out: &mut String, value: &Value, indent: usize) {
    let start_line = |out: &mut String, index: usize| out.extend(std::iter::repeat_n(' ', indent * index.min(1)));
    match value {
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                start_line(out, index);
                out.push_str("- ");
                write_value(out, item, indent + 2);
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            for (index, (key, value)) in entries.iter().enumerate() {
                start_line(out, index);
                write_entry(out, key, value, indent);
            }
        }
        Value::String(text) => *out += &(quote_if_needed(text) + "\n"),
        other => *out += &format!("{other}\n"),
    }
}

fn write_entry(out: &mut String, key: &str, value: &Value, indent: usize) {
    match quote_if_needed(key) {
        key if key.len() > LONGEST_SIMPLE_KEY => *out += &format!("? {key}\n{:indent$}:", ""),
        key => *out += &format!("{key}:"),
    }
    let inner = match value {
        Value::Array(items) if !items.is_empty() => indent,
        Value::Object(entries) if !entries.is_empty() => indent + 2,
        _ => {
            out.push(' ');
            return write_value(out, value, indent);
        }
    };
    *out += &format!("\n{:inner$}", "");
    write_value(out, value, inner);
}

fn quote_if_needed(text: &str) -> String {
    // Whatever begins with a digit is quoted unless it is a quantity: some reader takes it for a date or a time.
    let is_quantity = text.ends_with(['i', 'm', 's']);
    let is_plain = text
        .starts_with(|c: char| c.is_ascii_alphabetic() || c == '/' || (c.is_ascii_digit() && is_quantity))
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:+*".contains(c))
        && !text.ends_with(':')
        && matches!(Scalar::plain(text.into()), Scalar::Text(_));
    if is_plain {
        return text.to_owned();
    }
    let mut quoted = String::new();
    for c in Value::from(text).to_string().chars() {
        if is_forbidden(c) || matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}' | '\u{FEFF}') {
            let _ = write!(quoted, "\\u{:04X}", u32::from(c));
        } else {
            quoted.push(c);
        }
    }
    quoted
}
