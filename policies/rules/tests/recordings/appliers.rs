//! Unknown fields and repeated keys, against real servers' answers to each way of applying.

use serde_json::json;

use crate::{call, findings, in_tests, lines, text};

#[test]
fn each_applier_is_refused_what_a_real_server_refuses_it() {
    let (mut count, mut wrong) = (0, Vec::new());
    for case in lines(&in_tests("apidiff/appliers.jsonl.gz")) {
        let plane =
            json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ControlPlane", "spec": {"version": case["version"]}});
        for (applier, refusal) in case["refusals"].as_object().unwrap() {
            let request = json!({"object": case["manifest"], "cluster": [plane], "release": {"appliedBy": applier}});
            let answer = call("check", &request);
            let error = findings(&answer["workload"]).find(|it| it["severity"] == "error" && it["source"] != "kubelet");
            // Server-side apply has words of its own for an unknown field.
            let has_words =
                |error: &str| text(refusal).contains(error) || text(refusal).ends_with("not declared in schema");
            let agrees = match error {
                Some(error) if error["reason"] == "Invalid" => text(refusal).contains("is invalid"),
                Some(error) if error["rule"] == "misspelt-field" => refusal.is_string(),
                Some(error) => has_words(text(&error["message"])),
                None => refusal.is_null() && answer["error"].is_null(),
            };
            if !agrees {
                wrong.push(format!("{} on {} by {applier}: {refusal}, not {error:?}", case["name"], case["version"]));
            }
            count += 1;
        }
    }
    assert!(count > 300 && wrong.is_empty(), "{}\n{} of {count} differ", wrong.join("\n"), wrong.len());
}
