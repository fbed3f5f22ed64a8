//! A real API server's answers. `APISERVER_RECORDING` names another file than the corpus.

use serde_json::{Value, json};

use crate::{call, findings, in_tests, lines, text};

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
    let stage = if real["refused"] == case["manifest"]["kind"] { "api-server" } else { "controller" };
    let agrees = match text(&real["by"]) {
        "" => !is_refused,
        // podfate has no counterpart of the server's own panic.
        "HTTP 500" => true,
        "decoding" => is_refused,
        "validation" => names_a_field() && workload["pools"][0]["stage"] == stage,
        _ if said.contains("invalid resource name") => is_refused,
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
    let cases: Vec<Value> = lines(&other.unwrap_or_else(|| in_tests("apidiff/apiserver-1.34.3.jsonl.gz"))).collect();
    let wrong: Vec<String> = cases.iter().filter_map(disagreement).collect();
    assert!(cases.len() > 100 && wrong.is_empty(), "{}\n{} of {} differ", wrong.join("\n"), wrong.len(), cases.len());
}
