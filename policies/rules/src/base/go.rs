//! Text as Go writes it, for messages and annotations that must match the kubelet's.

use core::fmt::Write;

use serde_json::Value;

use crate::base::prelude::*;

/// Go's `%q`.
pub(crate) fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if character.is_ascii_control() => _ = write!(quoted, "\\x{:02x}", u32::from(character)),
            _ if character.is_control() => _ = write!(quoted, "\\u{:04x}", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Joins errors into one message, bracketed unless there is only one.
pub(crate) fn aggregate(messages: &[&str]) -> String {
    let mut seen = BTreeSet::new();
    let distinct: Vec<&str> = messages.iter().copied().filter(|message| seen.insert(*message)).collect();
    match distinct.as_slice() {
        [only] => (*only).into(),
        several => format!("[{}]", several.join(", ")),
    }
}

/// Go's `json.Marshal`: keys in the struct's `order`, and HTML's special characters escaped.
pub(crate) fn marshal(value: &Value, order: &[&str]) -> String {
    match value {
        Value::Object(fields) => {
            let member = |key: &&str| Some(format!("\"{key}\":{}", marshal(fields.get(*key)?, order)));
            format!("{{{}}}", order.iter().filter_map(member).collect::<Vec<_>>().join(","))
        }
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| marshal(item, order)).collect::<Vec<_>>().join(","))
        }
        scalar => ['<', '>', '&', '\u{2028}', '\u{2029}']
            .into_iter()
            .fold(scalar.to_string(), |text, special| text.replace(special, &format!("\\u{:04x}", u32::from(special)))),
    }
}
