//! Kubewarden's waPC operations, as a thin translation of `review`.
//!
//! Kubewarden turns a failed call into a denial. So whatever `validate` cannot read is accepted, with a warning.

use serde_json::{Map, Value, json};

use super::{Arguments, load};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::review::Review;

const SETTINGS: [&str; 2] = ["mode", "cluster"];

/// Answers a waPC call. Only an unknown operation is an error.
pub fn call(operation: &[u8], payload: &[u8]) -> Result<String, String> {
    let answer = match operation {
        b"protocol_version" => json!("v1"),
        b"validate_settings" => {
            // Reviewing nothing reads the mode and the cluster just as a real request will.
            let problem = parse(payload).and_then(|settings| review(Value::Null, settings)).err();
            json!({"valid": problem.is_none(), "message": problem})
        }
        b"validate" => validate(payload).unwrap_or_else(
            |problem| json!({"accepted": true, "warnings": [format!("podfate did not check this: {problem}")]}),
        ),
        _ => return Err(format!("unknown operation {:?}", String::from_utf8_lossy(operation))),
    };
    Ok(answer.to_string())
}

fn validate(payload: &[u8]) -> Result<Value, String> {
    let mut payload: Map<String, Value> = parse(payload)?;
    let mut take = |key| payload.remove(key).unwrap_or_default();
    let Review { allowed, message, warnings, .. } = review(take("request"), take("settings"))?;
    Ok(
        json!({"accepted": allowed, "message": message, "code": if allowed { None } else { Some(403) }, "warnings": warnings}),
    )
}

fn review(request: Value, settings: Value) -> Result<Review, String> {
    let mut arguments = match settings {
        Value::Null => Map::new(),
        Value::Object(settings) => settings,
        _ => return Err("the settings are not an object".into()),
    };
    if let Some(key) = arguments.keys().find(|key| !SETTINGS.contains(&key.as_str())) {
        return Err(format!("unknown setting {key:?}: the settings are `mode` and `cluster`"));
    }
    arguments.insert("request".into(), request);
    let arguments = Arguments(arguments);
    load::fleet(&arguments).and_then(|fleet| super::review::call(&fleet, &arguments)).map_err(describe)
}

fn describe(InputError { input, index, field, message }: InputError) -> String {
    let item = index.map(|index| format!("[{index}]")).unwrap_or_default();
    format!("{input}{item}{}{field}: {message}", if field.is_root() { "" } else { "." })
}

fn parse<T: serde::de::DeserializeOwned>(payload: &[u8]) -> Result<T, String> {
    serde_json::from_slice(payload).map_err(|error| format!("unreadable JSON: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(operation: &str, payload: impl AsRef<[u8]>) -> Value {
        serde_json::from_str(&call(operation.as_bytes(), payload.as_ref()).unwrap()).unwrap()
    }

    #[test]
    fn the_protocol_is_v1_and_other_operations_fail() {
        assert_eq!(call(b"protocol_version", b"").unwrap(), "\"v1\"");
        assert_eq!(call(b"mutate", b"{}").unwrap_err(), "unknown operation \"mutate\"");
    }

    #[test]
    fn settings_are_refused_with_the_place_of_the_fault() {
        for settings in ["{}", "null", r#"{"mode": "deny", "cluster": []}"#] {
            assert_eq!(ask("validate_settings", settings), json!({"valid": true, "message": null}), "{settings}");
        }
        let node = r#"{"cluster": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "spec": 1}]}"#;
        for (settings, start) in [
            ("{", "unreadable JSON: "),
            ("[]", "the settings are not an object"),
            (r#"{"mod": "deny"}"#, "unknown setting \"mod\""),
            (r#"{"mode": "block"}"#, "mode: "),
            (r#"{"cluster": 1}"#, "cluster: "),
            (node, "cluster[0].spec: "),
        ] {
            let answer = ask("validate_settings", settings);
            assert_eq!(answer["valid"], false, "{settings}");
            assert!(answer["message"].as_str().unwrap().starts_with(start), "{answer}");
        }
    }

    #[test]
    fn what_cannot_be_read_is_accepted_with_a_warning() {
        let deep = "[".repeat(100_000);
        let payloads: [&[u8]; 7] =
            [b"", b"\xff\xfe", b"[]", b"{}", br#"{"request": 1}"#, br#"{"settings": {"mode": 1}}"#, deep.as_bytes()];
        for payload in payloads {
            let answer = ask("validate", payload);
            assert_eq!(answer["accepted"], true);
            assert_eq!(answer["warnings"].as_array().unwrap().len(), 1, "{answer}");
        }
    }
}
