//! What the rules say, as tables of cases that run through the real binary. README.md describes the files.

#[path = "../common/mod.rs"]
mod common;

mod case;
mod compare;
mod input;
mod run;

use std::collections::BTreeSet;
use std::fs;

use case::Case;
use common::Folder;

macro_rules! topics {
    ($($topic:ident),* $(,)?) => {
        const TOPICS: &[&str] = &[$(stringify!($topic)),*];
        $(#[test]
        fn $topic() {
            run_topic(stringify!($topic));
        })*
    };
}

topics! {
    admission, api_server, audit, cgroups, containers, controllers, field_reports, pools, sandbox, status,
    user_namespaces, versions, what_if, windows,
}

fn faults_of(case: &Case) -> Vec<String> {
    match run::ask(case) {
        Ok(reply) => compare::faults(case, &reply),
        Err(complaint) => vec![complaint],
    }
}

fn run_topic(topic: &str) {
    let cases = case::load(topic);
    let describe = |case: &Case| {
        let faults = faults_of(case);
        (!faults.is_empty()).then(|| format!("{}\n  {}\n", case.title, faults.join("\n  ")))
    };
    let failures: Vec<String> = cases.iter().filter_map(describe).collect();
    assert!(failures.is_empty(), "{} of {} cases fail:\n\n{}", failures.len(), cases.len(), failures.join("\n"));
    println!("{topic}: {} cases", cases.len());
}

#[test]
fn every_case_file_is_a_topic() {
    let files = fs::read_dir(case::folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert_eq!(BTreeSet::from_iter(files), TOPICS.iter().map(|topic| format!("{topic}.yaml")).collect());
}

#[test]
fn every_rule_has_a_case_with_its_field_line_and_fix() {
    let info = Folder::new().run(&["policy", "info", "-o", "json"]).exits(0).json();
    let rules: BTreeSet<&str> =
        info["rules"].as_array().unwrap().iter().map(|rule| rule["id"].as_str().unwrap()).collect();
    let findings = TOPICS.iter().flat_map(|topic| case::load(topic)).flat_map(|case| case.findings);
    let complete: Vec<_> = findings.filter(|finding| finding.field.is_some() && finding.fix.is_some()).collect();
    let covered: BTreeSet<&str> = complete.iter().map(case::Expected::rule).collect();
    assert_eq!(Vec::from_iter(rules.symmetric_difference(&covered)), [&""; 0], "rules without a case, or the reverse");
}

#[test]
fn a_wrong_expectation_of_any_kind_fails_its_case() {
    const RIGHT: &str = "
case: sample
spec: |
  restartPolicy: Never
  securityContext: {sysctls: [{name: kernel.msgmax, value: '1'}]}  # <-
verdict: fails
outcome: rejected
answer: {summary: {checked: 1, absent: null}}
findings: [{is: error sysctl-forbidden, field: 'spec.securityContext.sysctls[0].name', fix: Remove, says: forbidden}]
";
    let faults = |text: &str| faults_of(&case::parse("sample.yaml", text)[0]);
    assert_eq!(faults(RIGHT), [""; 0]);
    for (right, wrong) in [
        ("Never", "Never  # <-"),
        ("verdict: fails", "verdict: runs"),
        ("outcome: rejected", "outcome: runs"),
        ("checked: 1", "checked: 2"),
        ("absent: null", "failed: null"),
        ("is: error", "is: warning"),
        ("sysctls[0]", "sysctls[1]"),
        ("fix: Remove", "fix: Keep"),
        ("fix: Remove", "fix: ''"),
        ("says: forbidden", "says: allowed"),
        ("says: forbidden", "pools: [other]"),
        ("findings:", "# findings:"),
    ] {
        assert_ne!(faults(&RIGHT.replace(right, wrong)), [""; 0], "{wrong}");
    }
}
