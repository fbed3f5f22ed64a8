//! Holds a reply to what its case expects.

use serde_json::{Value, json};

use super::case::{Case, Expected};
use super::input;
use super::reply::{Reply, items};

pub fn faults(case: &Case, reply: &Reply, has_lines: bool) -> Vec<String> {
    if let (Some(wanted), Some(code)) = (case.exits, reply.exit_code)
        && code != wanted
    {
        return vec![format!("the exit code is {code}, not {wanted}")];
    }
    match (&case.refused, &reply.refusal) {
        (None, None) => [in_answer(case, &reply.answer), in_findings(case, reply, has_lines)].concat(),
        (Some(wanted), Some(refusal)) if refusal.contains(wanted) => Vec::new(),
        (wanted, refusal) => vec![format!("the refusal is {refusal:?}, not {wanted:?}")],
    }
}

fn in_answer(case: &Case, answer: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    let mut hold = |name: &str, actual: &Value, wanted: &Value| {
        if !is_like(actual, wanted) {
            faults.push(format!("{name} is {actual}, not {wanted}"));
        }
    };
    let workload = &answer["workloads"][0];
    if let Some(verdict) = &case.verdict {
        let judged = if workload.is_null() { answer } else { workload };
        hold("the verdict", &value_of(judged, "verdict"), &json!(verdict));
    }
    for (key, wanted) in [("outcome", &case.outcome), ("starts", &case.starts), ("stage", &case.stage)] {
        let pools = || items(&workload["pools"]);
        let name = format!("`{key}`");
        match wanted {
            Some(Value::Object(by_pool)) => {
                let actual = pools().map(|pool| (pool["name"].as_str().unwrap(), value_of(pool, key))).collect();
                hold(&name, &actual, &json!(by_pool));
                hold("the number of reachable pools", &json!(pools().count()), &json!(by_pool.len()));
            }
            Some(wanted) if workload.is_null() => hold(&name, &value_of(answer, key), wanted),
            Some(wanted) => hold(&name, &pools().map(|pool| value_of(pool, key)).collect(), &json!([wanted])),
            None => {}
        }
    }
    for (path, wanted) in &case.answer {
        // An absent value proves nothing if its parent is absent too.
        let (parent, last) = path.rsplit_once('.').unwrap_or(("", path));
        match parent.split_terminator('.').fold(answer, step) {
            Value::Null => hold(parent, &Value::Null, &json!({last: wanted})),
            parent => hold(path, step(parent, last), wanted),
        }
    }
    faults
}

/// For `what-if`, the readiness stands for the verdict and the outcome. An absent key is not a null one.
fn value_of(judged: &Value, key: &str) -> Value {
    match (key, judged.get("readiness")) {
        ("verdict" | "outcome", Some(readiness)) => readiness.clone(),
        _ => judged.get(key).cloned().unwrap_or(json!("(absent)")),
    }
}

/// A step is a key, an index, or `key=value` for the item of a list that has it.
fn step<'a>(value: &'a Value, step: &str) -> &'a Value {
    match (step.parse::<usize>(), step.split_once('=')) {
        (Ok(index), _) => &value[index],
        (_, Some((key, wanted))) => items(value).find(|item| item[key] == wanted).unwrap_or(&Value::Null),
        _ => &value[step],
    }
}

/// A map may have more keys than are wanted. Null stands for an absent one.
fn is_like(actual: &Value, wanted: &Value) -> bool {
    match (actual, wanted) {
        (Value::Object(_), Value::Object(wanted)) => wanted.iter().all(|(key, wanted)| is_like(&actual[key], wanted)),
        (Value::Array(actual), Value::Array(wanted)) => {
            actual.len() == wanted.len() && actual.iter().zip(wanted).all(|(actual, wanted)| is_like(actual, wanted))
        }
        _ => actual == wanted,
    }
}

fn in_findings(case: &Case, reply: &Reply, has_lines: bool) -> Vec<String> {
    let manifest = input::manifest(case);
    let (mut faults, mut unclaimed) = (Vec::new(), Vec::from_iter(&reply.findings));
    for expected in &case.findings {
        let of_rule = unclaimed.iter().enumerate().filter(|(_, (finding, _))| kind(finding) == expected.is);
        let differing = of_rule
            .map(|(index, (finding, pools))| (index, differences(expected, finding, pools, &manifest, has_lines)));
        match differing.min_by_key(|(_, differences)| differences.len()) {
            Some((index, differences)) => {
                unclaimed.remove(index);
                faults.extend(differences.into_iter().map(|difference| format!("{}: {difference}", expected.is)));
            }
            None => faults.push(format!("there is no {}", expected.is)),
        }
    }
    let stray = unclaimed.into_iter().map(|(finding, _)| finding).filter(|finding| finding["severity"] != "note");
    faults.extend(stray.map(|it| format!("unexpected {} at {}: {}", kind(it), it["field"], it["message"])));
    faults
}

fn kind(finding: &Value) -> String {
    let level = if finding["waiver"].is_string() { "waived" } else { finding["severity"].as_str().unwrap() };
    format!("{level} {}", finding["rule"].as_str().unwrap())
}

fn differences(expected: &Expected, finding: &Value, pools: &[String], manifest: &str, has_lines: bool) -> Vec<String> {
    let mut differences = Vec::new();
    let text = |key: &str| finding[key].as_str().unwrap_or_default();
    for (key, wanted, is_part) in [
        ("field", &expected.field, false),
        ("reason", &expected.reason, false),
        ("fact", &expected.fact, false),
        ("message", &expected.says, true),
        ("consequence", &expected.effect, true),
        ("fix", &expected.fix, true),
    ] {
        let Some(wanted) = wanted else { continue };
        if text(key) != wanted && !(is_part && !wanted.is_empty() && text(key).contains(wanted)) {
            differences.push(format!("its {key} is {:?}, not {wanted:?}", text(key)));
        }
    }
    let marked = json!(input::marked_line(manifest, &expected.at));
    if expected.field.as_ref().is_some_and(|field| !field.is_empty()) {
        if marked.is_null() {
            differences.push(format!("no line has the mark `# <- {}`", expected.at));
        } else if has_lines && finding["line"] != marked {
            differences.push(format!("its line is {}, not {marked}", finding["line"]));
        }
    }
    if expected.pools.as_ref().is_some_and(|wanted| wanted != pools) {
        differences.push(format!("it holds on {pools:?}, not {:?}", expected.pools));
    }
    if finding["severity"] != "note" && text("fix").is_empty() {
        differences.push("it offers no fix".into());
    }
    differences
}
