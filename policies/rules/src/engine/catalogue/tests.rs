//! Holds every rule to its own description.

use serde_json::{Value, json};

use crate::base::names;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Form, Rule, Source, Warning};

fn documents(yaml: &str) -> Result<Vec<Value>, String> {
    let documents: Vec<Value> = serde_saphyr::from_multiple(yaml).map_err(|error| error.to_string())?;
    Ok(documents.into_iter().filter(|document| !document.is_null()).collect())
}

fn gather_findings(answer: &Value, findings: &mut Vec<Value>) {
    match answer {
        Value::Object(fields) if fields.contains_key("severity") => findings.push(answer.clone()),
        Value::Object(fields) => fields.values().for_each(|field| gather_findings(field, findings)),
        Value::Array(items) => items.iter().for_each(|item| gather_findings(item, findings)),
        _ => {}
    }
}

fn findings_of(example: &Example, form: Form) -> Result<Vec<Value>, String> {
    let [manifests, cluster, options, request] = example.parts(form).map(|part| documents(&part));
    let (manifests, mut request) = (manifests?, request?.pop().unwrap_or_else(|| json!({})));
    if !["audit-node", "pools", "preserve"].contains(&example.operation) {
        request["object"] = json!(manifests.first());
    }
    request["manifests"] = json!(manifests);
    request["cluster"] = json!(cluster?);
    request["options"] = json!(options?.first());
    let answer: Value = crate::call(example.operation, &request.to_string()).parse().unwrap();
    if let Some(error) = answer.get("error") {
        return Err(error.to_string());
    }
    let mut findings = Vec::new();
    gather_findings(&answer, &mut findings);
    Ok(findings)
}

/// The first thing that is wrong with a rule's description.
fn hold(rule: &Rule) -> Result<(), String> {
    if !rule.summary.ends_with('.') || rule.help.split_whitespace().count() < 15 {
        return Err("it lacks a summary or a help".into());
    }
    let names_code = |reference: &str| reference.split_once(": ").is_some_and(|(file, _)| file.contains('/'));
    if !rule.upstream.map_or(rule.source == Source::Podfate, names_code) {
        return Err("it names no upstream code as `repository/path: function`".into());
    }
    if !findings_of(&rule.example, Form::Faulty)?.iter().any(|finding| finding["rule"] == rule.id) {
        return Err("its example does not set it off".into());
    }
    let mended = findings_of(&rule.example, Form::Mended)?;
    // Every status has a phase, so the rule that explains it is never silent.
    let is_left =
        |finding: &&Value| (finding["rule"] == rule.id && rule.id != "status-phase") || finding["severity"] == "error";
    match mended.iter().find(is_left) {
        Some(finding) => Err(format!("its mended example still gives {finding}")),
        None => Ok(()),
    }
}

#[test]
fn every_rule_describes_itself_and_its_example_sets_it_off() {
    let flaw = |rule: &Rule| hold(rule).err().map(|flaw| format!("{}: {flaw}", rule.id));
    let flaws: Vec<String> = super::all().into_iter().filter_map(flaw).collect();
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn a_flawed_description_is_caught() {
    let sound = || Rule {
        id: "sysctl-forbidden",
        source: Source::Kubelet,
        summary: "A summary.",
        help: "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen",
        example: Example::pod(
            "
            securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}  # wrong
            containers: [{name: app, image: app}]
            ",
        ),
        upstream: Some("kubernetes/pkg/file.go: Function"),
        denial: Denial::Never,
        warning: Warning::Always,
    };
    assert_eq!(hold(&sound()), Ok(()));
    let never_mended =
        "{securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}, containers: [{name: a, image: a}]}";
    for (rule, flaw) in [
        (Rule { help: "", ..sound() }, "lacks a summary or a help"),
        (Rule { upstream: None, ..sound() }, "names no upstream code"),
        (Rule { example: Example::pod("containers: [{name: app, image: app}]"), ..sound() }, "does not set it off"),
        (Rule { example: Example::pod(never_mended), ..sound() }, "mended example still gives"),
    ] {
        assert!(hold(&rule).unwrap_err().contains(flaw), "{flaw}");
    }
}

#[test]
fn ids_are_unique_and_fit_an_annotation_key() {
    let rules = super::all();
    for pair in rules.windows(2) {
        assert_ne!(pair[0].id, pair[1].id);
    }
    for rule in rules {
        assert!(names::label_value(rule.id).is_none(), "{}", rule.id);
    }
}
