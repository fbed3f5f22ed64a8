//! What the rules predict of one pod.

use std::io::{self, Write};

use podfate_api::Explanation;
use podfate_manifests::Object;
use serde_json::{Value, json};

use super::conclusion::{Conclusion, bracketed};
use super::sections::{requests, section};
use crate::escape::visible;
use crate::json::PlacedFinding;
use crate::style::DIM;
use crate::{diagnostic, rules, write_json as write_document};

/// An explanation, with the object that it is about.
pub struct Explained<'a> {
    /// The workload.
    pub object: &'a Object,
    /// The policy's answer.
    pub explanation: &'a Explanation,
    /// The policy's digest.
    pub policy_sha256: &'a str,
}

impl Explained<'_> {
    /// Writes the answer, with the policy's digest and each finding's place.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        write_document(out, &self.document())
    }

    pub(super) fn document(&self) -> Value {
        let placed = self.explanation.decision.findings.iter().map(|finding| PlacedFinding::new(finding, self.object));
        let mut document = json!(self.explanation);
        document["findings"] = json!(Vec::from_iter(placed));
        document["policy"] = json!({"sha256": self.policy_sha256});
        document
    }

    /// Writes the requests, the findings and the conclusion.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { object, explanation, policy_sha256 } = *self;
        requests(out, explanation)?;
        section(out, "Pods preempted to make room", explanation.preempted.iter())?;
        let events = explanation.events.iter().map(|event| format!("{}: {}", event.reason, event.message));
        section(out, "Warning events", events)?;

        for finding in &explanation.decision.findings {
            diagnostic::finding(out, finding, Some(object), &[])?;
        }
        rules::write_pointer(out, explanation.decision.findings.iter())?;

        let Conclusion { state, tone, cause, place, lines } = Conclusion::of(explanation);
        let pod = [object.kind(), object.name()].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let style = tone.style();
        writeln!(out, "{}{}: {style}{state}{style:#}{}", visible(&pod), visible(&place), visible(&bracketed(&cause)))?;
        for line in lines {
            writeln!(out, "  {}", visible(&line))?;
        }
        writeln!(out, "{DIM}Policy sha256:{policy_sha256}{DIM:#}")
    }
}
