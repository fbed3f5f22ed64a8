//! Compares what podfate predicts of a pod with what the cluster reports of it.

use podfate_api::{Agreement, Cause};

use super::observed::Symptom;
use crate::engine::Decision;
use crate::engine::explanation::Explanation;
use crate::model::pod::Pod;
use crate::model::{Finding, Severity, Stage};
use crate::stages::runtime;

/// The scheduler's words for a node that would not suit the pod even if it were empty, in lower case.
const LASTING_OBSTACLES: &[&str] = &[
    "didn't match pod's node affinity",
    "untolerated taint",
    "persistentvolumeclaim … not found",
    "unbound immediate persistentvolumeclaims",
    "didn't find available persistent volumes",
    "volume node affinity conflict",
    "didn't match persistentvolume's node affinity",
    "device class … does not exist",
];

/// The start of the taints that a node has only while it is in some state.
const STATE_TAINTS: &str = "node.kubernetes.io/";

/// A runtime's words for its own or its node's trouble, which no pod's spec brings about.
const RUNTIME_TROUBLE: &[&str] = &[
    "code = unavailable",
    "connection refused",
    "deadline exceeded",
    "failed to reserve … name",
    "input/output error",
    "no space left on device",
    "too many open files",
];

const PROBES: [&str; 2] = ["readinessProbe", "startupProbe"];

pub(super) fn of(predicted: &Explanation, symptom: &Symptom, pod: &Pod) -> Agreement {
    let decision = &predicted.decision;
    let same_reason =
        decision.reason == symptom.reason && symptom.outcome.is_none_or(|outcome| decision.outcome == outcome);
    let same_words = !decision.message.is_empty() && symptom.message.contains(&decision.message);
    let is_explained = explaining(symptom, decision, pod).is_some();
    match symptom.cause {
        Cause::Application | Cause::Node | Cause::Storage | Cause::Runtime if is_explained => Agreement::Confirmed,
        Cause::None if decision.starts == Some(false) => Agreement::Contradicted,
        Cause::None => Agreement::Confirmed,
        Cause::Starting => Agreement::TooEarly,
        Cause::Scheduling if decision.stage == Some(Stage::Scheduler) || predicted.node.is_none() => {
            Agreement::Confirmed
        }
        Cause::Scheduling if suits_no_empty_node(&symptom.message) => Agreement::Unpredicted,
        Cause::Kubelet if same_reason => Agreement::Confirmed,
        Cause::Kubelet => Agreement::Unpredicted,
        Cause::Runtime | Cause::Storage if same_reason && same_words => Agreement::Confirmed,
        Cause::Runtime if !has_any(&symptom.message, RUNTIME_TROUBLE.iter().copied()) => Agreement::Unpredicted,
        _ => Agreement::Elsewhere,
    }
}

/// The predicted finding that explains what the cluster reports.
pub(super) fn explaining<'a>(symptom: &Symptom, decision: &'a Decision, pod: &Pod) -> Option<&'a Finding> {
    let mut findings = decision.findings.iter();
    match symptom.cause {
        Cause::Scheduling => findings.find(|finding| finding.holds_pending()),
        Cause::None => findings.find(|finding| finding.severity() <= Severity::Warning),
        Cause::Runtime => findings.find(|finding| is_reported(finding, symptom, pod)),
        Cause::Starting | Cause::Application | Cause::Node => findings.find(|finding| {
            let is_of_a_probe = finding.field.steps().iter().any(|step| PROBES.map(Into::into).contains(step));
            runtime::is_about_memory(finding)
                || (is_of_a_probe && ["Unhealthy", "ContainersNotReady"].contains(&symptom.reason.as_str()))
        }),
        // The token's volume is a tmpfs no larger than the pod's memory limit.
        _ if symptom.reason == "FailedMount" && symptom.message.ends_with("no space left on device") => {
            findings.find(|finding| runtime::is_about_memory(finding))
        }
        _ => None,
    }
}

/// Whether a predicted error of the runtime is the one that it reports: of the same container, in words that fit.
fn is_reported(finding: &Finding, symptom: &Symptom, pod: &Pod) -> bool {
    let predicted = pod.containers().find(|container| finding.field.below(&container.path()).is_some());
    let is_of_another = predicted.zip(symptom.container.as_ref()).is_some_and(|(it, name)| it.name != *name);
    // The runtime quotes some messages once more.
    let has_signs = |message: &str| has_any(message, runtime::signs_of(finding));
    finding.stage() == Some(Stage::Runtime)
        && !is_of_another
        && (has_signs(&symptom.message) || has_signs(&symptom.message.replace("\\\"", "\"")))
}

/// Whether every node is ruled out for a reason that podfate predicts, and none for its load or its state.
///
/// The message is such as `0/3 nodes are available: 1 node(s) had untolerated taint {a: b}, 2 Insufficient cpu.`
fn suits_no_empty_node(message: &str) -> bool {
    let Some((_, rest)) = message.split_once("nodes are available: ") else { return false };
    let mut reasons = rest.split_once(". ").map_or(rest, |(reasons, _)| reasons).split(", ");
    reasons.all(|reason| has_any(reason, LASTING_OBSTACLES.iter().copied()) && !reason.contains(STATE_TAINTS))
}

/// Whether `text` holds one of the `patterns`, in any case. In a pattern, `…` stands for any text.
fn has_any<'a>(text: &str, mut patterns: impl Iterator<Item = &'a str>) -> bool {
    let text = text.to_ascii_lowercase();
    patterns.any(|pattern| {
        let pattern = pattern.to_ascii_lowercase();
        let mut parts = pattern.split('…').map(str::trim);
        parts.try_fold(text.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
    })
}
