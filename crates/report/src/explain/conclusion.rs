//! An explanation in a few words. The outcome alone will not do: it is `runs` also when the kubelet has no objection
//! and another party stops the pod.

use podfate_host::{Outcome, Severity, Verdict};

use super::{Explanation, bracketed};
use crate::style::Tone;

const SCHEDULER: &str = "scheduler";

pub struct Conclusion {
    /// An outcome, or `does not start`.
    pub state: &'static str,
    pub tone: Tone,
    /// Kubernetes' reason, or who stops the pod. May be empty.
    pub cause: String,
    /// Such as ` on node-1`. Empty for a pod that gets to no node.
    pub place: String,
    /// What stands below, such as the objection's message.
    pub lines: Vec<String>,
}

impl Conclusion {
    pub fn of(explanation: &Explanation) -> Self {
        let Explanation { answer, decision, .. } = explanation;
        let node = answer["node"].as_str().unwrap_or_default();
        let is_refused = !matches!(decision.outcome, Outcome::Runs | Outcome::Unknown);
        let mut conclusion = Self {
            state: decision.outcome.as_str(),
            tone: Tone::of_outcome(decision.outcome, decision.findings.iter()),
            cause: decision.reason.clone(),
            place: if node.is_empty() { String::new() } else { format!(" on {node}") },
            lines: Vec::new(),
        };
        match stage(explanation) {
            Some(SCHEDULER) => {
                conclusion.stop_at(SCHEDULER, explanation);
                conclusion.place.clear();
                if is_refused && !node.is_empty() {
                    let (outcome, reason) = (decision.outcome, bracketed(&decision.reason));
                    conclusion.lines.push(format!("If it were bound to {node}: {outcome}{reason}"));
                }
            }
            Some(stage) if !is_refused => conclusion.stop_at(stage, explanation),
            _ if decision.message.is_empty() => {}
            _ => conclusion.lines.push(decision.message.clone()),
        }
        conclusion
    }

    fn stop_at(&mut self, stage: &str, explanation: &Explanation) {
        self.state = "does not start";
        self.cause = format!("stopped by {}", party(stage));
        let of_stage = explanation.findings().iter().filter(|finding| finding.source == stage);
        let objection = of_stage.min_by_key(|finding| finding.severity);
        self.tone = if objection.is_some_and(|finding| finding.waiver.is_some()) { Tone::Aside } else { Tone::Bad };
        self.lines.extend(objection.map(|finding| finding.message.clone()));
    }
}

/// Who stops the pod. An older policy tells that only through its verdict and its findings.
fn stage<'a>(explanation: &'a Explanation) -> Option<&'a str> {
    if explanation.answer.get("stage").is_some() {
        return explanation.fate.stage.as_deref();
    }
    if explanation.verdict() == Some(Verdict::Unschedulable) {
        return Some(SCHEDULER);
    }
    let error = explanation.findings().iter().find(|finding| finding.severity == Severity::Error)?;
    Some(&error.source)
}

fn party(stage: &str) -> String {
    match stage {
        "api-server" => "the API server".to_owned(),
        "controller" => "its controller".to_owned(),
        other => format!("the {other}"),
    }
}
