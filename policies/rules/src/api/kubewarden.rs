//! Kubewarden's waPC operations, as a thin translation of `review`.
//!
//! Kubewarden turns a failed call into a denial. So whatever `validate` cannot read is accepted, with a warning.

use podfate_api::{Json, Mode, Review, ReviewRequest};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::request;
use crate::base::InputError;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::review::scanner;

const SETTINGS: [&str; 2] = ["mode", "cluster"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    mode: Mode,
    cluster: Vec<Json>,
}

/// Answers a waPC call. Only an unknown operation is an error.
pub fn call(operation: &[u8], payload: &[u8]) -> Result<String, String> {
    let answer = match operation {
        b"protocol_version" => json!("v1"),
        b"validate_settings" => {
            let problem = parse(payload).and_then(validate_settings).err();
            json!({"valid": problem.is_none(), "message": problem})
        }
        b"validate" => validate(payload).unwrap_or_else(
            |problem| json!({"accepted": true, "warnings": [format!("podfate did not check this: {problem}")]}),
        ),
        _ => return Err(format!("unknown operation {:?}", String::from_utf8_lossy(operation))),
    };
    Ok(answer.to_string())
}

fn validate_settings(settings: Value) -> Result<(), String> {
    let (fleet, mode) = load(settings)?;
    if mode == Mode::Deny && fleet.cluster.is_stock() {
        return Err(
            "`mode: deny` never denies without nodes: put the objects of `podfate snapshot` under `cluster`".into()
        );
    }
    Ok(())
}

fn validate(payload: &[u8]) -> Result<Value, String> {
    let mut payload: Map<String, Value> = parse(payload)?;
    let mut take = |key| payload.remove(key).unwrap_or_default();
    let (request, (fleet, mode)) = (take("request"), load(take("settings"))?);
    let review = fleet.review(&request, &ReviewRequest { mode, ..ReviewRequest::default() });
    // Monitor mode drops the message, and keeps the warnings.
    let denied_lines = review.message.iter().flat_map(|message| message.lines().skip(1));
    let mut warnings = Vec::from_iter(denied_lines.map(|line| format!("podfate: {}", line.trim())));
    let Review { message, warnings: own, .. } = scanner::adapt(&request, review);
    warnings.extend(own);
    Ok(
        json!({"accepted": message.is_none(), "code": message.is_some().then_some(403), "message": message, "warnings": warnings}),
    )
}

/// `podfate snapshot -o json` writes a List.
fn unwrapped(mut cluster: Value) -> Vec<Value> {
    match &mut cluster {
        Value::Array(items) => items.drain(..).flat_map(unwrapped).collect(),
        list if text_at(list, "kind").ends_with("List") => {
            list.get_mut("items").map(Value::take).map_or(Vec::new(), unwrapped)
        }
        _ => vec![cluster],
    }
}

fn load(settings: Value) -> Result<(Fleet, Mode), String> {
    let mut arguments = match settings {
        Value::Null => Map::new(),
        Value::Object(settings) => settings,
        _ => return Err("the settings are not an object".into()),
    };
    if let Some(key) = arguments.keys().find(|key| !SETTINGS.contains(&key.as_str())) {
        return Err(format!("unknown setting {key:?}: the settings are `mode` and `cluster`"));
    }
    if let Some(cluster) = arguments.get_mut("cluster").filter(|cluster| cluster.is_array() || cluster.is_object()) {
        *cluster = unwrapped(cluster.take()).into();
    }
    let Settings { mode, cluster } = request::read(&Value::from(arguments).to_string()).map_err(describe)?;
    Ok((request::load(&Vec::from_iter(cluster.iter().map(Json::as_str)), &[], "").map_err(describe)?, mode))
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
        for settings in ["{}", "null", r#"{"mode": "warn", "cluster": []}"#] {
            assert_eq!(ask("validate_settings", settings), json!({"valid": true, "message": null}), "{settings}");
        }
        let node = r#"{"cluster": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}, "spec": 1}]}"#;
        for (settings, start) in [
            ("{", "unreadable JSON: "),
            ("[]", "the settings are not an object"),
            (r#"{"mod": "deny"}"#, "unknown setting \"mod\""),
            (r#"{"mode": "block"}"#, "mode: "),
            (r#"{"mode": "deny"}"#, "`mode: deny` never denies without nodes"),
            (r#"{"cluster": 1}"#, "cluster: "),
            (node, "cluster[0].spec: "),
        ] {
            let answer = ask("validate_settings", settings);
            assert_eq!(answer["valid"], false, "{settings}");
            assert!(answer["message"].as_str().unwrap().starts_with(start), "{answer}");
        }
    }

    fn doomed(metadata: &Value, settings: &Value) -> Value {
        let spec = json!({"os": {"name": "windows"}, "containers": [{"name": "app", "image": "app"}]});
        let object = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec});
        ask("validate", json!({"request": {"operation": "CREATE", "object": object}, "settings": settings}).to_string())
    }

    #[test]
    fn a_list_is_read_and_a_denial_has_warnings_too() {
        let list = json!({"kind": "List", "items": [{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}]});
        for cluster in [json!([list]), list.clone()] {
            let answer = doomed(&json!({"name": "new"}), &json!({"mode": "deny", "cluster": cluster}));
            assert_eq!(answer["accepted"], false);
            assert!(answer["warnings"][0].as_str().unwrap().contains("PodOSNotSupported"), "{answer}");
        }
        let warning = json!({"cluster": list});
        assert_eq!(doomed(&json!({"name": "new"}), &warning)["accepted"], true);
        assert_eq!(doomed(&json!({"name": "audited", "resourceVersion": "7"}), &warning)["accepted"], false);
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
