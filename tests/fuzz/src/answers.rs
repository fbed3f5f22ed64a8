//! What must hold of the rules' answers, whatever was asked.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde_json::{Value, json};

static RULES: LazyLock<HashSet<String>> =
    LazyLock::new(|| podfate_rules::describe().rules.into_iter().map(|rule| rule.id).collect());

/// Calls the rules as a host does.
pub fn ask(operation: &str, request: &str) -> Value {
    let answer: Value = serde_json::from_str(&podfate_rules::call(operation, request)).expect("an answer is JSON");
    assert!(answer.is_object(), "{answer}");
    answer
}

/// Asks, and holds the answer to what its operation promises.
pub fn verify(operation: &str, request: &Value) {
    let answer = ask(operation, &request.to_string());
    if let Some(error) = answer.get("error") {
        return assert!(has_text(&error["input"]) && has_text(&error["message"]), "an error says nothing: {error}");
    }
    match operation {
        "admit" | "explain" => decision(&answer),
        "audit" => assert!(request["mode"] == "enforce" || answer["refusal"].is_null(), "{answer}"),
        "check" if answer["workload"].is_object() => workload(&answer["workload"]),
        "preserve" => {
            let again = json!({"oldStatus": request["oldStatus"], "newStatus": answer["status"]});
            assert_eq!(ask(operation, &again.to_string())["status"], answer["status"], "preserving twice differs");
        }
        "review" => review(request, &answer),
        "run" => {
            let (failed, exit) = (&answer["conclusion"]["summary"]["failed"], &answer["conclusion"]["exit"]);
            assert!(exit != "passed" || failed == 0 || request["ending"]["acceptFindings"] == true, "{answer}");
        }
        "snapshot" => {
            let again = json!({"cluster": answer["objects"], "options": request["options"]});
            assert_eq!(node_count(&again), node_count(request), "the snapshot has other nodes: {answer}");
        }
        _ => {}
    }
    for finding in items(&answer["findings"]) {
        is_well_formed(finding);
    }
}

fn is_well_formed(finding: &Value) {
    assert!(RULES.contains(finding["rule"].as_str().unwrap_or_default()), "not in the catalogue: {finding}");
    assert!(has_text(&finding["message"]), "{finding}");
}

fn decision(decision: &Value) {
    if has_failing_outcome(decision) {
        assert!(has_text(&decision["message"]), "a failure without a message: {decision}");
        assert!(items(&decision["findings"]).any(|it| it["severity"] == "error"), "no finding says why: {decision}");
    }
}

fn workload(workload: &Value) {
    let pools = || items(&workload["pools"]);
    pools().chain([workload]).flat_map(|it| items(&it["findings"])).for_each(is_well_formed);
    // A waiver changes the verdict and leaves the outcome.
    let mut findings = pools().chain([workload]).flat_map(|it| items(&it["findings"]));
    if findings.any(|finding| finding["waiver"].is_string()) {
        return;
    }
    let failing = pools().filter(|pool| has_error(pool) || has_failing_outcome(pool)).count();
    let is_consistent = match workload["verdict"].as_str() {
        Some("fails") => has_error(workload) || (failing > 0 && failing == pools().count()),
        Some("fails-somewhere") => failing > 0 && failing < pools().count(),
        Some("unschedulable") => pools().count() == 0,
        _ => failing == 0 && pools().count() > 0,
    };
    assert!(is_consistent, "the verdict does not follow from the pools: {workload}");
}

fn review(request: &Value, answer: &Value) {
    if answer["allowed"] != true {
        assert!(request["mode"] == "deny" && request["stale"] != true, "denied without leave to: {answer}");
        assert!(answer["verdict"] == "fails" && has_text(&answer["message"]), "{answer}");
    }
    for warning in items(&answer["warnings"]) {
        // The API server drops a warning that holds one.
        assert!(!warning.as_str().unwrap().contains(char::is_control), "a control character in {warning}");
    }
}

fn node_count(request: &Value) -> Result<u64, Value> {
    let answer = ask("pools", &request.to_string());
    let count = items(&answer["pools"]).filter_map(|pool| pool["count"].as_u64()).sum();
    answer.get("error").cloned().map_or(Ok(count), Err)
}

fn has_failing_outcome(decision: &Value) -> bool {
    decision["outcome"] != "runs" && decision["outcome"] != "unknown"
}

fn has_error(holder: &Value) -> bool {
    items(&holder["findings"]).any(|finding| finding["severity"] == "error" && finding["waiver"].is_null())
}

fn has_text(value: &Value) -> bool {
    value.as_str().is_some_and(|text| !text.is_empty())
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
