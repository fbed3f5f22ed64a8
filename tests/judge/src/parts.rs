//! What is asked about a case, and what counts as agreement.

use std::collections::BTreeSet;

use anyhow::Context;
use serde_json::{Value, json};

use crate::compare::{check_user_namespace, diff, diff_observed, diff_status, missing};
use crate::normalize::rewrite;
use crate::{Answer, Case, Question, Subject};

const OBSERVED: [&str; 10] = [
    "outcome",
    "reason",
    "message",
    "phase",
    "sandbox",
    "containers",
    "containerErrors",
    "etcHosts",
    "preempted",
    "events",
];
const PRESERVED: [&str; 7] = ["phase", "reason", "message", "podIP", "podIPs", "hostIP", "hostIPs"];
const OPAQUE_HASH: &str = "io.kubernetes.container.hash";

/// Begins the difference of a pod that did not start, and of which `check` said `runs`.
pub(crate) const SILENT_PASS: &str = "silent pass";

/// One measure of agreement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// `explain` on the pod as the API server stored it: every recorded field
    Stored,
    /// `explain` on the pod as its author wrote it: outcome, reason and a rejection's message
    Manifest,
    /// `explain` on the Windows cases: the expected subset
    Windows,
    /// `check` on the pod as its author wrote it: the outcome, and a verdict that fits it
    Check,
    /// `status` on each recorded step: the whole status
    Status,
    /// The same steps: phase, reason, message and addresses only
    Preserve,
}

impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// How one case, or one step of it, did in one part.
pub(crate) struct Mark {
    pub part: Part,
    pub name: String,
    pub differences: Vec<String>,
}

type Differences = anyhow::Result<Vec<String>>;
type Check = fn(&dyn Subject, &Case) -> Differences;

pub(crate) fn mark(subject: &dyn Subject, case: &Case, parts: &[Part]) -> Vec<Mark> {
    let name = format!("{} {}", case.0["kubelet"].as_str().unwrap_or_default(), case.name());
    let failure = |error: anyhow::Error| vec![format!("{error:#}")];
    let mut marks = Vec::new();
    if parts.contains(&Part::Status) || parts.contains(&Part::Preserve) {
        for index in 0..case.steps().len() {
            let [whole, kept] = step(subject, case, index).unwrap_or_else(|error| {
                let differences = failure(error);
                [differences.clone(), differences]
            });
            for (part, differences) in [(Part::Status, whole), (Part::Preserve, kept)] {
                marks.extend(parts.contains(&part).then(|| Mark {
                    part,
                    name: format!("{name} step {index}"),
                    differences,
                }));
            }
        }
    }
    let (labelled, one_shot) = (case.0["expect"].is_object(), case.steps().is_empty());
    let checks: [(Part, bool, Check); 4] = [
        (Part::Stored, one_shot && case.0["pod"].is_object(), stored),
        (Part::Manifest, one_shot && !labelled, manifest),
        (Part::Windows, labelled, windows),
        (Part::Check, true, check),
    ];
    for (part, applies, check) in checks {
        if applies && parts.contains(&part) {
            marks.push(Mark { part, name: name.clone(), differences: check(subject, case).unwrap_or_else(failure) });
        }
    }
    marks
}

fn ask(subject: &dyn Subject, job: &'static str, pod: &Value, case: &Case) -> Answer {
    // Labelled cases give only the objects that their rule reads.
    let complete = !case.0["expect"].is_object();
    subject.ask(&Question { job, pod, cluster: case.cluster(), complete, runtime: None })
}

fn only(keys: &[&str], source: &Value) -> Value {
    keys.iter().map(|&key| (key, source[key].clone())).collect()
}

fn stored(subject: &dyn Subject, case: &Case) -> Differences {
    let answer = ask(subject, "explain", &case.0["pod"], case)?;
    let [wanted, got] = [&case.0["observed"], &answer].map(|source| {
        let mut observed = only(&OBSERVED, source);
        rewrite("", &mut observed, |_, value| drop(value.as_object_mut().map(|fields| fields.remove(OPAQUE_HASH))));
        observed
    });
    Ok([diff_observed(&wanted, &got), check_user_namespace(case, &got)].concat())
}

fn manifest(subject: &dyn Subject, case: &Case) -> Differences {
    let (wanted, got) = (&case.0["observed"], ask(subject, "explain", &case.bound(), case)?);
    // Other messages name the pod's UID, which a manifest lacks.
    let keys = &OBSERVED[..if wanted["outcome"] == "rejected" { 3 } else { 2 }];
    Ok(diff_observed(&only(keys, wanted), &only(keys, &got)))
}

fn windows(subject: &dyn Subject, case: &Case) -> Differences {
    Ok(missing(&case.0["expect"], &ask(subject, "explain", &case.bound(), case)?, "expect"))
}

fn check(subject: &dyn Subject, case: &Case) -> Differences {
    let workload = ask(subject, "check", &case.bound(), case)?;
    let outcome = &case.0.get("observed").unwrap_or(&case.0["expect"])["outcome"];
    let pools = workload["pools"].as_array().context("no workload was reported")?;
    let verdicts: &[&str] = match outcome.as_str().context("the case has no outcome")? {
        "runs" => &["runs", "degraded"],
        "unknown" => &["unknown"],
        _ => &["fails"],
    };
    let outcomes: Vec<_> = pools.iter().map(|pool| &pool["outcome"]).collect();
    let mut found = diff(&json!([outcome]), &json!(outcomes), "outcomes");
    if !verdicts.iter().any(|&verdict| workload["verdict"] == verdict) {
        let (wanted, got) = (verdicts.join(" or "), workload["verdict"].as_str().unwrap_or_default());
        let is_silent = verdicts == ["fails"] && got == "runs";
        let label = if is_silent { SILENT_PASS } else { "verdict" };
        found.push(format!("{label}: expected {wanted}, got {got} by [{}]", deciding_rules(&workload)));
    }
    Ok(found)
}

/// The ids of the rules with an error or an unknown, in order and each once.
fn deciding_rules(workload: &Value) -> String {
    let parts = workload["pools"].as_array().into_iter().flatten().chain([workload]);
    let findings = parts.filter_map(|part| part["findings"].as_array()).flatten();
    let deciding = findings.filter(|finding| finding["severity"] == "error" || finding["severity"] == "unknown");
    let rules = BTreeSet::from_iter(deciding.filter_map(|finding| finding["rule"].as_str()));
    Vec::from_iter(rules).join(" ")
}

/// The differences in the whole status, and in what is to be preserved.
fn step(subject: &dyn Subject, case: &Case, index: usize) -> anyhow::Result<[Vec<String>; 2]> {
    let runtime = Some((case.runtime_at(index), case.time_at(index).context("the step mentions no time")?));
    let pod = &case.pod_at(index);
    let got = subject.ask(&Question { job: "status", pod, cluster: case.cluster(), complete: false, runtime })?;
    let wanted = &case.steps()[index]["status"];
    Ok([diff_status(wanted, &got), diff(&only(&PRESERVED, wanted), &only(&PRESERVED, &got), "status")])
}
