//! The policy's answers reach the wire. Which request gets which answer is tested beside the rules.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::common::repository;
use crate::objects::{create, deployment, doomed, for_windows, node, pod, update};
use crate::server::{Webhook, assert_warns};

fn serving(args: &[&str]) -> Webhook {
    Webhook::with_cluster(&[node("a", "linux")], args)
}

#[test]
fn warns_by_default_and_denies_by_flag_or_path() {
    let (default, denying) = (serving(&[]), serving(&["--mode", "deny"]));
    assert_warns(&default.review("/validate", &doomed()), "PodOSNotSupported");
    assert_warns(&denying.review("/validate/warn", &doomed()), "PodOSNotSupported");
    for denial in [default.review("/validate/deny", &doomed()), denying.review("/validate?timeout=3s", &doomed())] {
        assert_eq!((&denial["allowed"], &denial["status"]["code"]), (&json!(false), &json!(403)));
        assert!(denial["status"]["message"].as_str().unwrap().contains("PodOSNotSupported"), "{denial}");
    }
    assert_eq!(
        denying.review("/validate", &create(deployment(json!({})))),
        json!({"uid": "705ab4f5", "allowed": true})
    );
    assert_eq!(denying.review("/mutate", &doomed()), json!({"uid": "705ab4f5", "allowed": true}));
}

#[test]
fn preserves_a_status_only_when_asked_to() {
    let (mut old, mut new) = (pod(for_windows()), pod(for_windows()));
    old["status"] = json!({"phase": "Failed", "reason": "Evicted"});
    new["status"] = json!({"phase": "Failed"});
    let mut request = update(old, new);
    request["subResource"] = "status".into();
    assert_eq!(serving(&[]).review("/mutate", &request), json!({"uid": "9c1e02d7", "allowed": true}));

    let response = serving(&["--preserve-status"]).review("/mutate", &request);
    assert_eq!((&response["allowed"], &response["patchType"]), (&json!(true), &json!("JSONPatch")));
    let patch = BASE64_STANDARD.decode(response["patch"].as_str().unwrap()).unwrap();
    let expected = json!([{"op": "add", "path": "/status/reason", "value": "Evicted"}]);
    assert_eq!(serde_json::from_slice::<Value>(&patch).unwrap(), expected);
}

#[test]
fn what_may_yet_start_is_allowed_in_deny_mode() {
    let input = podfate_manifests::read_paths([repository().join("crates/cli/tests/webhook/may-yet-start.yaml")]);
    assert_eq!(input.objects.len(), 6, "{:?}", input.problems);
    let webhook = serving(&["--mode", "deny"]);
    for object in &input.objects {
        let response = webhook.review("/validate", &create(object.json().parse().unwrap()));
        assert_eq!(response["allowed"], true, "{response}");
    }
}
