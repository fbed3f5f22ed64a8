//! A real API server's answers. `APISERVER_RECORDING` names another file than the corpus.

use std::io::{Write, stderr};

use serde_json::{Value, json};

use crate::{call, findings, in_tests, lines, text};

/// The corpus's cases in which podfate differs from the server, and how.
const KNOWN_DIFFERENCES: [(&str, &str); 3] = [
    ("a1-54", "The server finds the account's name invalid. podfate finds no such account."),
    ("a1-174", "The server panics on an Indexed Job without completions. podfate refuses the Job."),
    ("a1-2598", "The server finds the account's name invalid. podfate finds no such account."),
];

/// A plugin's message without the pod's name, which is partly random.
fn cause(message: &str) -> &str {
    message.split_once(" is forbidden: ").map_or(message, |(_, cause)| cause)
}

/// The server lists a LimitRange's errors in the random order of a Go map.
fn sorted_parts(message: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = cause(message).trim_matches(['[', ']']).split(", ").collect();
    parts.sort_unstable();
    parts
}

/// The server counts volumes after it has dropped and added some. podfate gives the index that the user wrote.
fn any_volume(message: &str) -> String {
    match message.split_once(".volumes[") {
        Some((before, after)) => format!("{before}.volumes[{}", after.trim_start_matches(|c: char| c.is_ascii_digit())),
        None => message.into(),
    }
}

fn disagreement(case: &Value) -> Option<String> {
    let options = json!({"complete": case["complete"], "kubeletVersion": "1.34.3"});
    let answer = call("check", &json!({"object": case["manifest"], "cluster": case["objects"], "options": options}));
    let (real, workload) = (&case["observed"], &answer["workload"]);
    let is_refusal = |finding: &&Value| {
        finding["severity"] == "error" && (finding["source"] == "api-server" || finding["rule"] == "misspelt-field")
    };
    let errors: Vec<&str> = findings(workload).filter(is_refusal).map(|error| text(&error["message"])).collect();
    let (said, reply) = (text(&real["message"]), text(&workload["pools"][0]["message"]));
    let is_refused = !errors.is_empty() || !answer["error"].is_null();
    let names_a_field = || {
        let fields = real["fields"].as_array().unwrap();
        errors.iter().any(|error| {
            fields.iter().any(|field| any_volume(error).starts_with(&any_volume(&format!("{}: ", text(field)))))
        })
    };
    let names_the_unknown_field = || {
        let mut refusals = findings(workload).filter(is_refusal);
        refusals.any(|error| said.contains(&format!("unknown field \"{}\"", text(&error["field"]))))
    };
    let stage = if real["refused"] == case["manifest"]["kind"] { "api-server" } else { "controller" };
    let agrees = match text(&real["by"]) {
        "" => !is_refused,
        "decoding" if said.contains("unknown field") => {
            names_the_unknown_field() && workload["pools"][0]["stage"] == stage
        }
        "decoding" => is_refused,
        "validation" => names_a_field() && workload["pools"][0]["stage"] == stage,
        _ => sorted_parts(reply) == sorted_parts(said),
    };
    let (name, stage) = (&case["name"], &workload["pools"][0]["stage"]);
    (!agrees).then(|| {
        format!(
            "{name} {}\n  server: {said:.500}\n  podfate: {stage} {reply:.500} {}",
            case["mutations"], answer["error"]
        )
    })
}

#[test]
fn refusals_have_the_servers_fields_and_words() {
    let other = std::env::var_os("APISERVER_RECORDING").map(Into::into);
    let known: &[_] = if other.is_none() { &KNOWN_DIFFERENCES } else { &[] };
    let cases: Vec<Value> = lines(&other.unwrap_or_else(|| in_tests("apidiff/apiserver-1.34.3.jsonl.gz"))).collect();
    let differing: Vec<(&str, String)> =
        cases.iter().filter_map(|case| Some((text(&case["name"]), disagreement(case)?))).collect();
    // The harness would hide what a passing test prints.
    writeln!(stderr(), "{} of {} API server cases differ; {} are known to", differing.len(), cases.len(), known.len())
        .unwrap();

    let new = differing.iter().filter(|(name, _)| known.iter().all(|(known, _)| known != name));
    let gone = known.iter().filter(|(known, _)| differing.iter().all(|(name, _)| name != known));
    let gone = gone.map(|(name, how)| format!("{name} no longer differs, so take it off the list: {how}"));
    let wrong: Vec<String> = new.map(|(_, how)| how.clone()).chain(gone).collect();
    assert!(cases.len() > 100 && wrong.is_empty(), "{}", wrong.join("\n"));
}
