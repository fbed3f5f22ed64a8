//! The keys that each JSON operation reads, and those that it answers with.

use podfate_host::{Error, Policy};
use serde_json::{Value, json};

use crate::release::{Release, component, documents};
use crate::surface::{Surface, items};

/// Keys of a request that hold Kubernetes' objects.
const NOT_OURS: [&str; 10] =
    ["object", "cluster", "manifests", "request", "events", "node", "facts", "oldStatus", "newStatus", "featureGates"];

pub fn observe(release: &Release) -> Surface {
    let (policy, mut surface) = (Policy::from_bytes(component(), None).unwrap(), Surface::default());
    for (operation, requests) in documents(&release.path("inputs/requests.yaml"))[0]["requests"].as_object().unwrap() {
        for request in items(requests) {
            let answer = call(&policy, operation, request);
            surface.add_keys(operation, &answer);
            // An unknown key is ignored, so only a different answer without a key shows that it is read.
            for (key, request) in without_each_key(request) {
                if call(&policy, operation, &request) != answer {
                    surface.add(format!("{operation} reads"), key);
                }
            }
        }
    }
    surface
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
