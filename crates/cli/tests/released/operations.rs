//! The keys that each JSON operation reads, and those that it answers with.

use podfate_host::{Error, Policy};
use serde_json::{Value, json};

use crate::release::{Release, component, documents};
use crate::surface::{Surface, items};

/// Keys of a request that hold Kubernetes' objects.
const NOT_OURS: [&str; 11] = [
    "object",
    "objects",
    "cluster",
    "manifests",
    "request",
    "events",
    "node",
    "facts",
    "oldStatus",
    "newStatus",
    "featureGates",
];

/// An option that no release knows. A request has it to ask whether unknown options are ignored.
const UNKNOWN_OPTION: &str = "keyOfALaterRelease";

/// An operation that the component does not list makes no promise.
pub fn observe(release: &Release) -> Surface {
    let (policy, mut surface) = (Policy::from_bytes(component(), None).unwrap(), Surface::default());
    let (offered, inputs) = (policy.describe().unwrap().operations, documents(&release.path("inputs/requests.yaml")));
    for (operation, requests) in inputs[0]["requests"].as_object().unwrap() {
        if offered.contains(operation) {
            items(requests).for_each(|request| add_request(&mut surface, &policy, operation, request));
        }
    }
    surface
}

fn add_request(surface: &mut Surface, policy: &Policy, operation: &str, given: &Value) {
    let mut request = given.clone();
    let options = request.get_mut("options").and_then(Value::as_object_mut);
    let had_unknown_option = options.is_some_and(|options| options.remove(UNKNOWN_OPTION).is_some());
    let answer = call(policy, operation, &request);
    surface.add_keys(operation, &answer);
    if had_unknown_option && call(policy, operation, given) == answer {
        surface.add("unknown options", "ignored");
    }
    // A key is read if the answer differs without it, unless the answer only says that a key is unknown.
    if !answer["error"]["message"].as_str().is_some_and(|message| message.contains("unknown")) {
        for (key, smaller) in without_each_key(&request) {
            if call(policy, operation, &smaller) != answer {
                surface.add(format!("{operation} reads"), key);
            }
        }
    }
}

fn call(policy: &Policy, operation: &str, request: &Value) -> Value {
    match policy.call(operation, request) {
        Ok(answer) => answer,
        Err(Error::Input(error)) => json!({"error": error}),
        Err(error) => panic!("{operation} {request}: {error}"),
    }
}

/// The path of each key at any depth, with a copy of `value` that lacks it.
fn without_each_key(value: &Value) -> Vec<(String, Value)> {
    let mut copies = Vec::new();
    for (index, item) in items(value).enumerate() {
        for (path, smaller) in without_each_key(item) {
            let mut copy = value.clone();
            copy[index] = smaller;
            copies.push((format!("[]{path}"), copy));
        }
    }
    for (key, field) in value.as_object().into_iter().flatten() {
        let mut copy = value.clone();
        copy.as_object_mut().unwrap().remove(key);
        copies.push((format!(".{key}"), copy.clone()));
        if NOT_OURS.contains(&key.as_str()) {
            continue;
        }
        for (path, smaller) in without_each_key(field) {
            copy[key] = smaller;
            copies.push((format!(".{key}{path}"), copy.clone()));
        }
    }
    copies
}
