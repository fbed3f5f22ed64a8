//! An explanation in a few words. The outcome alone will not do: it is `runs` also when the kubelet has no objection
//! and another party stops the pod.

use podfate_api::{Decision, Explanation, Outcome, Stage, State};

use crate::style::Tone;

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
    pub fn of(Explanation { node, decision, .. }: &Explanation) -> Self {
        let is_refused = !matches!(decision.outcome, Outcome::Runs | Outcome::Unknown);
        let state = decision.state.unwrap_or(State::Unknown);
        let mut conclusion = Self {
            state: decision.outcome.as_str(),
            tone: Tone::of_state(state),
            cause: decision.reason.clone(),
            place: node.as_ref().map(|node| format!(" on {node}")).unwrap_or_default(),
            lines: Vec::new(),
        };
        match decision.stage {
            Some(Stage::Scheduler) => {
                conclusion.stop_at(Stage::Scheduler, decision);
                conclusion.place.clear();
                if let Some(node) = node.as_ref().filter(|_| is_refused) {
                    let (outcome, reason) = (decision.outcome, bracketed(&decision.reason));
                    conclusion.lines.push(format!("If it were bound to {node}: {outcome}{reason}"));
                }
            }
            Some(stage) if !is_refused => conclusion.stop_at(stage, decision),
            _ if decision.message.is_empty() => {}
            _ => conclusion.lines.push(decision.message.clone()),
        }
        conclusion
    }

    fn stop_at(&mut self, stage: Stage, decision: &Decision) {
        self.state = "does not start";
        self.cause = match stage {
            Stage::ApiServer => "stopped by the API server".to_owned(),
            Stage::Controller => "stopped by its controller".to_owned(),
            other => format!("stopped by the {other}"),
        };
        let of_stage = decision.findings.iter().filter(|finding| finding.source == stage.as_str());
        let objection = of_stage.min_by_key(|finding| finding.severity);
        self.tone = if objection.is_some_and(|finding| finding.waiver.is_some()) { Tone::Aside } else { Tone::Bad };
        self.lines.extend(objection.map(|finding| finding.message.clone()));
    }
}

pub fn bracketed(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" ({reason})") }
}
