//! Diffs an answer against a recording. Each function returns the differences, none when the two agree.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use crate::Case;
use crate::normalize::{self, is_empty, rewrite, run_rule};

fn shown(value: Option<&Value>) -> String {
    value.map_or_else(|| "<absent>".into(), Value::to_string)
}

fn keys<'a>(first: &'a Value, second: &'a Value) -> BTreeSet<&'a String> {
    [first, second].into_iter().filter_map(Value::as_object).flat_map(Map::keys).collect()
}

fn diff_into(expected: Option<&Value>, actual: Option<&Value>, path: &str, found: &mut Vec<String>) {
    match (expected, actual) {
        _ if expected == actual => {}
        (Some(wanted @ Value::Object(_)), Some(got @ Value::Object(_))) => {
            for key in keys(wanted, got) {
                diff_into(wanted.get(key), got.get(key), &format!("{path}.{key}"), found);
            }
        }
        (Some(Value::Array(wanted)), Some(Value::Array(got))) if wanted.len() == got.len() => {
            for (index, (wanted, got)) in wanted.iter().zip(got).enumerate() {
                diff_into(Some(wanted), Some(got), &format!("{path}[{index}]"), found);
            }
        }
        _ => found.push(format!("{path}: expected {}, got {}", shown(expected), shown(actual))),
    }
}

/// A plain structural diff.
pub fn diff(expected: &Value, actual: &Value, path: &str) -> Vec<String> {
    let mut found = Vec::new();
    diff_into(Some(expected), Some(actual), path, &mut found);
    found
}

/// Diffs two RunPodSandboxRequests or two ContainerConfigs.
pub fn diff_cri(expected: &Value, actual: &Value, path: &str) -> Vec<String> {
    diff(&normalize::cri(expected), &normalize::cri(actual), path)
}

/// Diffs two PodStatuses.
pub fn diff_status(expected: &Value, actual: &Value) -> Vec<String> {
    diff(&normalize::status(expected), &normalize::status(actual), "status")
}

/// Diffs two values shaped like a case's `observed`.
pub fn diff_observed(expected: &Value, actual: &Value) -> Vec<String> {
    let mut found = diff_cri(&expected["sandbox"], &actual["sandbox"], "sandbox");
    let (wanted, got) = (&expected["containers"], &actual["containers"]);
    for name in keys(wanted, got) {
        found.extend(diff_cri(&wanted[name], &got[name], &format!("containers.{name}")));
    }
    let rest = |observed: &Value| {
        let mut rest = json!({"events": []});
        for (key, value) in observed.as_object().into_iter().flatten() {
            if !is_empty(value) && key != "sandbox" && key != "containers" {
                rest[key] = value.clone();
            }
        }
        rewrite("", &mut rest, run_rule);
        rest
    };
    found.extend(diff(&rest(expected), &rest(actual), "observed"));
    found
}

fn integer(value: &Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

fn id_ranges(value: &Value, ranges: &mut BTreeSet<(u64, u64)>) {
    if let Some(first) = value.get("hostId") {
        ranges.insert((integer(first).unwrap_or(0), integer(&value["length"]).unwrap_or(0).max(1)));
    }
    match value {
        Value::Object(fields) => fields.values().for_each(|item| id_ranges(item, ranges)),
        Value::Array(items) => items.iter().for_each(|item| id_ranges(item, ranges)),
        _ => {}
    }
}

/// The kubelet picks a free ID range at random: any one will do, if it is used throughout.
pub fn check_user_namespace(case: &Case, answer: &Value) -> Vec<String> {
    let mut ranges = BTreeSet::new();
    id_ranges(answer, &mut ranges);
    let Some(&(host_id, length)) = ranges.first() else { return Vec::new() };
    if ranges.len() > 1 {
        return vec![format!("hostId: one pod uses several ranges: {ranges:?}")];
    }
    let facts = &case.object("NodeFacts")["spec"];
    let first = integer(&facts["subIDs"]["first"]).unwrap_or(length);
    let end = integer(&facts["subIDs"]["count"]).map_or(1 << 32, |count| first + count);
    if host_id % length != 0 || host_id < first || host_id.saturating_add(length) > end {
        return vec![format!("hostId: {host_id} is not a range of {length} IDs inside {first}..{end}")];
    }
    if facts["usedUserNamespaces"].as_array().into_iter().flatten().any(|used| used["hostId"] == host_id) {
        return vec![format!("hostId: {host_id} belongs to another pod")];
    }
    Vec::new()
}

/// What `got` lacks of the subset `wanted`. An empty or false value stands for an absent one.
pub fn missing(wanted: &Value, got: &Value, path: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    match wanted {
        _ if is_empty(wanted) && is_empty(got) => Vec::new(),
        _ if is_empty(wanted) => vec![format!("{path}: expected nothing, got {got}")],
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, item)| missing(item, &got[key], &format!("{path}.{key}"))).collect()
        }
        Value::Array(items) => {
            let has = |item| got.as_array().into_iter().flatten().any(|other| missing(item, other, path).is_empty());
            items.iter().filter(|item| !has(item)).map(|item| format!("{path}: lacks {item}")).collect()
        }
        _ if text(wanted) == text(got) => Vec::new(),
        _ => vec![format!("{path}: expected {wanted}, got {got}")],
    }
}
