//! What a real API server's admission policies did. `POLICIES_RECORDING` names another file than the corpus.

use std::io::{Write, stderr};

use serde_json::{Value, json};

use crate::{call, findings, in_tests, lines, text};

/// The corpus's cases that the server refused and podfate leaves undecided, by what the answer hangs on.
const UNDECIDED: [(&str, &[&str]); 3] = [
    ("who applies the manifest", &["c21-146-2", "c21-237-0", "c21-782-2", "c21-785-1", "c21-799-1"]),
    ("more steps than podfate takes", &["c21-295-3"]),
    ("the random part of a name", &["c21-559-3", "c21-867-3"]),
];

/// The name of a policy that this test adds, to compare the pod with the recorded one.
const PROBE: &str = "recorded-pod";

#[derive(Debug, PartialEq)]
enum Comparison {
    Same,
    /// The server refuses, and podfate's answer hangs on something.
    Undecided(String),
    Verdict(String),
    /// The verdicts agree, but not the words, the stage, the warnings or the pod.
    Detail(String),
}

/// A policy that denies a pod unless it equals the recorded one, as far as podfate claims to know it.
fn probe(pod: &Value) -> [Value; 3] {
    let object = |kind, spec| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": PROBE}, "spec": spec});
    let mut expressions = vec![
        "object.spec.all(key, key in params.pod.spec)".to_owned(),
        "object.metadata.?labels.orValue({}).all(key, key in params.pod.metadata.labels || key.endsWith('controller-uid'))".into(),
        "params.pod.metadata.labels.all(key, value, object.metadata.labels[key] == value || value.endsWith('5d4f8c7b96'))".into(),
        "object.metadata.?annotations.orValue({}) == params.pod.metadata.annotations".into(),
    ];
    let keys = pod["spec"].as_object().unwrap().keys();
    expressions.extend(keys.map(|key| format!("object.spec.{key} == params.pod.spec.{key}")));
    let validations = Vec::from_iter(expressions.iter().map(|it| json!({"expression": it})));
    let pods = json!({"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["pods"]});
    let kind = json!({"apiVersion": "test.podfate.dev/v1", "kind": "Recorded"});
    [
        object(
            "ValidatingAdmissionPolicy",
            json!({"matchConstraints": {"resourceRules": [pods]}, "paramKind": kind, "validations": validations}),
        ),
        object(
            "ValidatingAdmissionPolicyBinding",
            json!({"policyName": PROBE, "paramRef": {"name": PROBE}, "validationActions": ["Deny"]}),
        ),
        json!({"apiVersion": kind["apiVersion"], "kind": kind["kind"], "metadata": {"name": PROBE}, "pod": pod}),
    ]
}

/// Puts podfate's placeholders in place of the recorder's hash and time.
fn placeholders(message: &str) -> String {
    message.replace("5d4f8c7b96", "xxxxxxxxxx").replace("-29000000", "-00000000")
}

fn compare(case: &Value) -> Comparison {
    let (real, mut cluster) = (&case["observed"], case["objects"].as_array().unwrap().clone());
    cluster.extend(real.get("pod").into_iter().flat_map(probe));
    let options = json!({"complete": case["complete"], "kubeletVersion": "1.34.3"});
    let answer = call("check", &json!({"object": case["manifest"], "cluster": cluster, "options": options}));
    let workload = &answer["workload"];
    assert!(answer["error"].is_null(), "{}: {}", case["name"], answer["error"]);
    let messages = |severity: &str, of_probe: bool| {
        let found = findings(workload).filter(|it| it["severity"] == severity && it["source"] == "api-server");
        let found = found.filter(|it| severity == "error" || it["policy"].is_string());
        Vec::from_iter(found.filter(|it| (it["policy"] == PROBE) == of_probe).map(|it| text(&it["message"])))
    };
    let (said, errors, doubts) =
        (placeholders(text(&real["message"])), messages("error", false), messages("unknown", false));
    let both = || format!("\n  server: {said:.600}\n  podfate: {:.900}", errors.join("\n    "));
    if errors.is_empty() != said.is_empty() {
        return match doubts.first().and_then(|doubt| doubt.split_once(" hangs on ")) {
            Some((_, doubt)) if errors.is_empty() => Comparison::Undecided(doubt.into()),
            _ => Comparison::Verdict(both()),
        };
    }
    if !said.is_empty() {
        let stage = if real["refused"] == case["manifest"]["kind"] { "api-server" } else { "controller" };
        let (reply, by_policy) = (&workload["pools"][0], text(&real["by"]).ends_with("AdmissionPolicy"));
        // Of several denials the server names any one. Validation's words have a test of their own.
        let has_words = match text(&real["by"]) {
            "validation" => reply["reason"] == "Invalid",
            _ => {
                reply["message"] == said
                    || (by_policy && errors.len() > 1 && errors.iter().any(|it| said.ends_with(it)))
            }
        };
        if !(has_words && reply["stage"] == stage) && doubts.is_empty() {
            return Comparison::Detail(format!("{}\n  reply at {}: {}", both(), reply["stage"], reply["message"]));
        }
        return Comparison::Same;
    }
    let warned = Vec::from_iter(real["warnings"].as_array().unwrap().iter().map(|it| placeholders(text(&it["text"]))));
    let ours = messages("warning", false);
    if !(ours.iter().all(|it| warned.iter().any(|real| real == it)) && warned.iter().all(|it| ours.contains(&&**it))) {
        return Comparison::Detail(format!("\n  server warns: {warned:?}\n  podfate: {ours:?}"));
    }
    match messages("error", true).as_slice() {
        [] => Comparison::Same,
        differences => Comparison::Detail(format!("\n  the pods differ: {differences:?}")),
    }
}

#[test]
fn policies_have_the_servers_verdicts_words_warnings_and_pods() {
    let other = std::env::var_os("POLICIES_RECORDING").map(Into::into);
    let is_corpus = other.is_none();
    let cases = Vec::from_iter(lines(&other.unwrap_or_else(|| in_tests("apidiff/policies-1.34.3.jsonl.gz"))));
    let (mut wrong, mut verdicts) = (Vec::new(), 0);
    for case in &cases {
        let (name, comparison) = (text(&case["name"]), compare(case));
        verdicts += usize::from(matches!(comparison, Comparison::Same | Comparison::Detail(_)));
        let known = UNDECIDED.iter().find(|(_, names)| is_corpus && names.contains(&name));
        match (comparison, known) {
            (Comparison::Same, None) => {}
            (Comparison::Undecided(doubt), Some((known, _))) if doubt.contains(known) => {}
            (Comparison::Same, Some(_)) => wrong.push(format!("{name} is decided now, so take it off the list")),
            (Comparison::Undecided(doubt), _) => wrong.push(format!("{name} hangs on {doubt}")),
            (Comparison::Verdict(how), _) => wrong.push(format!("{name} has another verdict{how}")),
            (Comparison::Detail(how), _) => wrong.push(format!("{name} differs{how}")),
        }
    }
    // The harness would hide what a passing test prints.
    writeln!(stderr(), "{verdicts} of {} policy cases have the server's verdict", cases.len()).unwrap();
    assert!(cases.len() > 100 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_pod_that_differs_from_the_recorded_one_is_noticed() {
    let mut cases = lines(&in_tests("apidiff/policies-1.34.3.jsonl.gz"));
    let mut case =
        cases.find(|case| case["observed"]["pod"]["spec"]["containers"][0]["volumeMounts"].is_array()).unwrap();
    case["observed"]["pod"]["spec"]["containers"][0]["volumeMounts"][0]["readOnly"] = false.into();
    assert!(matches!(compare(&case), Comparison::Detail(_)));
}
