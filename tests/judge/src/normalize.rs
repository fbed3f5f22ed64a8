//! Takes out of an answer what differs from run to run, and nothing else.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value, json};

const STRING_MAPS: [&str; 4] = ["labels", "annotations", "sysctls", "unified"];
/// Keys under which "0" is text, not an integer.
const TEXT: [&str; 4] = ["value", "key", "name", "hostname"];
const UNORDERED: [&str; 4] = ["envs", "options", "hugepageLimits", "events"];
const KUBELET_CLOCK: [&str; 3] = ["lastTransitionTime", "lastProbeTime", "startTime"];

static TERMINATION_LOG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([/\\]pods[/\\][^/\\]+[/\\]containers[/\\][^/\\]+[/\\])[0-9a-f]{8}$"));
static CONDITION_LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(The node had condition: \[)([A-Za-z ]+)"));
static GO_POINTER: LazyLock<Regex> = LazyLock::new(|| pattern("0xc[0-9a-f]{9}"));

pub(crate) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a literal pattern")
}

/// Null, false, zero, or an empty string, list or object.
pub(crate) fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(on) => !on,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}

/// Applies `rule` to every value, innermost first. List items get the list's key.
pub(crate) fn rewrite(key: &str, value: &mut Value, rule: fn(&str, &mut Value)) {
    match value {
        Value::Object(fields) => fields.iter_mut().for_each(|(name, item)| rewrite(name, item, rule)),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite(key, item, rule)),
        _ => {}
    }
    rule(key, value);
}

fn enum_default(key: &str) -> Option<&'static str> {
    match key {
        "network" | "pid" | "ipc" | "mode" => Some("POD"),
        "protocol" => Some("TCP"),
        "propagation" => Some("PROPAGATION_PRIVATE"),
        "profileType" => Some("RuntimeDefault"),
        "supplementalGroupsPolicy" => Some("Merge"),
        _ => None,
    }
}

fn is_default(key: &str, value: &Value) -> bool {
    match value {
        // An empty message is not a default: "runAsUser": {} means user 0.
        Value::Object(fields) => fields.is_empty() && STRING_MAPS.contains(&key),
        Value::String(text) if text == "0" => !TEXT.contains(&key),
        Value::String(text) if enum_default(key) == Some(text) => true,
        _ => is_empty(value),
    }
}

/// Gives proto JSON one spelling: integers as strings, default values left out.
fn proto_rule(key: &str, value: &mut Value) {
    if value.is_i64() || value.is_u64() {
        *value = Value::String(value.to_string());
    } else if matches!(key, "runAsUser" | "runAsGroup") && *value == json!({"value": "0"}) {
        *value = json!({});
    } else if let Some(fields) = value.as_object_mut().filter(|_| !STRING_MAPS.contains(&key)) {
        fields.retain(|name, item| !is_default(name, item));
    }
}

/// Masks and sorts what the kubelet leaves to chance.
pub(crate) fn run_rule(key: &str, value: &mut Value) {
    match (key, value) {
        ("kubernetes.io/config.seen", value) => *value = json!("<time>"),
        ("hostId", value) => *value = json!("<hostId>"),
        ("hostPath", Value::String(path)) => *path = TERMINATION_LOG.replace(path, "${1}<random>").into_owned(),
        ("message", Value::String(text)) => {
            let sorted = |found: &Captures| {
                let mut names: Vec<_> = found[2].split_whitespace().collect();
                names.sort_unstable();
                format!("{}{}", &found[1], names.join(" "))
            };
            *text = CONDITION_LIST.replace_all(&GO_POINTER.replace_all(text, "<pointer>"), sorted).into_owned();
        }
        (key, Value::Array(items)) if UNORDERED.contains(&key) => {
            items.iter_mut().for_each(Value::sort_all_objects);
            items.sort_by_cached_key(Value::to_string);
        }
        _ => {}
    }
}

/// Normalises a RunPodSandboxRequest or a ContainerConfig.
pub(crate) fn cri(message: &Value) -> Value {
    let mut message = message.clone();
    rewrite("", &mut message, proto_rule);
    rewrite("", &mut message, run_rule);
    message
}

/// Masks the times that the kubelet takes from its own clock. Container times come from the runtime and stay.
pub(crate) fn status(status: &Value) -> Value {
    let mut status = status.clone();
    rewrite("", &mut status, |key, value| match value {
        value if KUBELET_CLOCK.contains(&key) && !is_empty(value) => *value = json!("<time>"),
        // Patches merge conditions by type, so their order means nothing.
        Value::Array(items) if key == "conditions" => items.sort_by_cached_key(|item| item["type"].to_string()),
        Value::Object(fields) => fields.retain(|_, item| !item.is_null()),
        _ => {}
    });
    status
}
