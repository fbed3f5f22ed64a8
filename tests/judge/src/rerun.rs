//! Compares two recordings of one scenario, which shows whether a case depends on timing.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use crate::Case;
use crate::compare::{check_user_namespace, diff, diff_observed};
use crate::normalize::{self, is_empty, pattern, rewrite, run_rule};

const OTHER_CLOCKS: [&str; 5] = ["createdAt", "startedAt", "finishedAt", "creationTimestamp", "deletionTimestamp"];

static UID: LazyLock<Regex> = LazyLock::new(|| pattern("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"));

/// What also differs when the pod itself was created anew.
fn across_runs(key: &str, value: &mut Value) {
    match value {
        value if OTHER_CLOCKS.contains(&key) && !is_empty(value) => *value = json!("<time>"),
        Value::Object(fields) if key == "annotations" => drop(fields.remove("podfate.dev/sync")),
        value @ Value::Object(_) if matches!(key, "status" | "previous") => *value = normalize::status(value),
        Value::String(text) => *text = UID.replace_all(text, "<uid>").into_owned(),
        _ => {}
    }
}

/// The differences between two recordings of one scenario.
pub fn diff_recordings(expected: &Case, actual: &Case) -> Vec<String> {
    let [(first_observed, first), (second_observed, second)] = [expected, actual].map(|case| {
        let mut rest = case.0.clone();
        rewrite("", &mut rest, across_runs);
        let observed = rest["observed"].take();
        rewrite("", &mut rest, run_rule);
        (observed, rest)
    });
    let mut found = diff_observed(&first_observed, &second_observed);
    found.extend(diff(&first, &second, "case"));
    found.extend(check_user_namespace(actual, &actual.0["observed"]));
    found
}
