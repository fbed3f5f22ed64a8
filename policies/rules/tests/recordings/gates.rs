//! Each setting of each feature gate stops the recorded kubelets 1.35 and 1.36 exactly when podfate says so.

use serde_json::{Value, json};

use crate::{call, in_tests, lines, text};

/// What podfate says stops a kubelet with this one setting.
fn objections(trial: &Value) -> Vec<String> {
    let node = json!({"status": {"nodeInfo": {"kubeletVersion": trial["kubelet"]}}});
    let spec = json!({"node": node, "kubelet": {"featureGates": {text(&trial["gate"]): trial["value"]}}});
    let pool =
        json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "NodePool", "metadata": {"name": "a"}, "spec": spec});
    let answer = call("pools", &json!({"cluster": [pool]}));
    let found = answer["pools"][0]["findings"].as_array().unwrap();
    let about_start = found.iter().filter(|finding| finding["rule"] == "kubelet-will-not-start");
    let prefix = format!("kubelet {}: ", text(&trial["kubelet"]));
    about_start.map(|finding| text(&finding["message"]).trim_start_matches(&prefix).into()).collect()
}

#[test]
fn the_gate_table_agrees_with_the_recorded_kubelets() {
    let agrees = |trial: &Value, said: &[String]| match text(&trial["result"]) {
        "accepted" => said.is_empty(),
        // The recorded fork only warns of such a gate. Upstream's kubelet stops.
        "unrecognized" => said == [format!("unrecognized feature gate: {}", text(&trial["gate"]))],
        _ => {
            let message = text(&trial["message"]);
            let reasons = message.matches("is enabled, but").count().max(1);
            said.len() == reasons && said.iter().all(|reason| message.contains(reason))
        }
    };
    let trials: Vec<Value> = lines(&in_tests("oracle/gates-1.35.6-1.36.3.jsonl.gz")).collect();
    let judged = trials.iter().map(|trial| (trial, objections(trial)));
    let wrong: Vec<_> =
        judged.filter(|(trial, said)| !agrees(trial, said)).map(|(trial, said)| format!("{trial}: {said:?}")).collect();
    assert!(!trials.is_empty() && wrong.is_empty(), "{}", wrong.join("\n"));
}
