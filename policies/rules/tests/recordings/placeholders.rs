//! A manifest that is sound stays free of errors when any one of its values is left to a variable.

use serde_json::{Value, json};

use crate::{call, findings, in_tests, lines};

/// Every so many of the recorded manifests are tried.
const STEP: usize = 12;

/// The JSON pointer of each single value.
fn leaves(value: &Value, at: &str) -> Vec<String> {
    let below = |step: String, child| leaves(child, &format!("{at}/{step}"));
    match value {
        Value::Object(fields) => fields.iter().flat_map(|(key, it)| below(key.replace('/', "~1"), it)).collect(),
        Value::Array(items) => items.iter().enumerate().flat_map(|(index, it)| below(index.to_string(), it)).collect(),
        _ => vec![at.into()],
    }
}

fn fault(case: &Value, manifest: &Value) -> Option<String> {
    let (options, release) = (json!({"complete": case["complete"]}), json!({"unresolved": {"texts": ["${X}"]}}));
    let answer =
        call("check", &json!({"object": manifest, "cluster": case["objects"], "options": options, "release": release}));
    let error = findings(&answer["workload"]).find(|finding| finding["severity"] == "error");
    error.or(answer.get("error")).map(|error| format!("{}: {}", error["field"], error["message"]))
}

#[test]
fn a_placeholder_brings_no_error() {
    let cases = lines(&in_tests("apidiff/apiserver-1.34.3.jsonl.gz")).filter(|it| it["observed"]["accepted"] == true);
    let (mut count, mut wrong) = (0, Vec::new());
    for case in cases.step_by(STEP).filter(|case| fault(case, &case["manifest"]).is_none()) {
        for leaf in leaves(&case["manifest"], "") {
            let mut manifest = case["manifest"].clone();
            *manifest.pointer_mut(&leaf).unwrap() = json!("${X}");
            wrong.extend(fault(&case, &manifest).map(|fault| format!("{leaf} in {}: {fault}", case["name"])));
            count += 1;
        }
    }
    assert!(count > 1000 && wrong.is_empty(), "{}\n{} of {count} give an error", wrong.join("\n"), wrong.len());
}
