//! Holds the evaluator to what a real API server gave for single expressions.
#![cfg(test)]

use std::io::{BufRead, BufReader};

use flate2::read::GzDecoder;
use podfate_cel::{Error, Program, Scope, Value};
use serde_json::{Value as Json, json};

const GENERATED: &[u8] = include_bytes!("cel-expressions-1.34.3.jsonl.gz");

/// What may be unknown, and in how many cases.
const UNKNOWN: [(&str, usize); 3] =
    [("a time zone's rules", 2), ("more steps than podfate takes for an expression", 1), ("this use of `%e`", 1)];

fn cases(text: impl BufRead) -> impl Iterator<Item = Json> {
    text.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

/// The reasons of the cases that are unknown. Every other case must have the server's value or error.
fn doubts(cases: impl Iterator<Item = Json>) -> Vec<String> {
    let (mut doubts, mut wrong) = (Vec::new(), Vec::new());
    for case in cases {
        let source = case["expression"].as_str().unwrap();
        let program = Program::compile(source).unwrap_or_else(|error| panic!("{source}: {error}"));
        let mut scope = Scope::default();
        scope.bind("object", Value::json(&case["object"]));
        scope.bind("oldObject", Value::null());
        let (key, ours) = match program.evaluate(&scope).and_then(|value| value.to_json()) {
            Ok(value) => ("value", value),
            Err(Error::Failed(text)) => ("error", json!(text)),
            Err(Error::Unknown(why)) => {
                doubts.push(why);
                continue;
            }
        };
        if case.get(key) != Some(&ours) {
            wrong
                .push(format!("{source}\n  ours:   {ours}\n  server: {}", case.get("error").unwrap_or(&case["value"])));
        }
    }
    assert!(wrong.is_empty(), "{} differ:\n{}", wrong.len(), wrong.join("\n"));
    doubts.sort();
    doubts
}

#[test]
fn generated_expressions_give_the_servers_value_or_error() {
    let expected: Vec<_> = UNKNOWN.into_iter().flat_map(|(why, count)| [why].repeat(count)).collect();
    assert_eq!(doubts(cases(BufReader::new(GzDecoder::new(GENERATED)))), expected);
}

/// `record_edges.py` records these.
#[test]
fn edge_cases_give_the_servers_value_or_error() {
    assert_eq!(doubts(cases(&include_bytes!("edges.jsonl")[..])), [""; 0]);
}
