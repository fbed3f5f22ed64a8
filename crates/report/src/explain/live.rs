//! A pod of a live cluster: what is predicted, beside what is observed.

use std::io::{self, Write};

use podfate_manifests::Object;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Conclusion, Explanation, bracketed, requests, section};
use crate::diagnostic;
use crate::escape::visible;
use crate::style::{BOLD, DIM, Tone};

/// The answer of the policy's `diagnose` operation.
pub struct Diagnosed<'a> {
    /// What the rules predict.
    pub prediction: Explanation<'a>,
    additions: Additions,
}

/// What `diagnose` adds to the answer of `explain`.
#[derive(Deserialize)]
struct Additions {
    observed: Observed,
    diagnosis: Diagnosis,
}

#[derive(Deserialize)]
struct Observed {
    phase: String,
    reason: String,
    message: String,
    container: Option<String>,
    events: Vec<Event>,
}

#[derive(Deserialize)]
struct Event {
    reason: String,
    message: String,
    count: u64,
}

#[derive(Deserialize)]
struct Diagnosis {
    stuck: bool,
    /// An older policy gives none.
    headline: Option<String>,
    summary: String,
    next: String,
}

impl<'a> Diagnosed<'a> {
    /// Reads the `answer` about `pod`. `gaps` say what could not be read of the cluster.
    pub fn new(
        pod: &'a Object,
        mut answer: Value,
        gaps: &[String],
        policy_sha256: &'a str,
    ) -> serde_json::Result<Self> {
        let additions = Additions::deserialize(&answer)?;
        answer["gaps"] = json!(gaps);
        Ok(Self { prediction: Explanation::new(pod, answer, policy_sha256)?, additions })
    }

    /// Whether the cluster reports that something holds the pod up.
    pub fn is_stuck(&self) -> bool {
        self.additions.diagnosis.stuck
    }

    /// Writes the diagnosis, then what it rests on. If `verbose`, that includes the requests.
    pub fn write_text(&self, out: &mut dyn Write, verbose: bool) -> io::Result<()> {
        let Explanation { object: pod, policy_sha256, answer, decision, .. } = &self.prediction;
        let Additions { observed, diagnosis } = &self.additions;
        let name = format!("Pod {}/{}", pod.namespace().unwrap_or_default(), pod.name().unwrap_or_default());
        let headline = diagnosis.headline.as_ref().map(|headline| format!(": {headline}")).unwrap_or_default();
        writeln!(out, "{BOLD}{}{BOLD:#}", visible(&(name + &headline)))?;
        for line in [&diagnosis.summary, &diagnosis.next].into_iter().filter(|line| !line.is_empty()) {
            writeln!(out, "{}", visible(line))?;
        }
        writeln!(out)?;
        let Conclusion { state, tone, cause, place, lines } = Conclusion::of(&self.prediction);
        row(out, "predicted", tone, &format!("{state}{}{place}", bracketed(&cause)), &lines.join("\n"))?;
        let place = observed.container.as_ref().map(|container| format!(" in container {container}"));
        let seen = format!("{}{}{}", observed.phase, bracketed(&observed.reason), place.unwrap_or_default());
        row(out, "observed", if diagnosis.stuck { Tone::Bad } else { Tone::Good }, &seen, &observed.message)?;
        writeln!(out)?;

        if verbose {
            requests(out, answer)?;
        }
        let event = |event: &Event| format!("{} (x{}): {}", event.reason, event.count, event.message);
        section(out, "Warning events", observed.events.iter().map(event))?;
        for finding in &decision.findings {
            diagnostic::finding(out, finding, Some(pod), &[])?;
        }

        writeln!(out, "{DIM}Policy sha256:{policy_sha256}{DIM:#}")
    }
}

fn row(out: &mut dyn Write, label: &str, tone: Tone, state: &str, message: &str) -> io::Result<()> {
    let style = tone.style();
    writeln!(out, "  {label:<10} {style}{}{style:#}", visible(state))?;
    message.lines().try_for_each(|line| writeln!(out, "  {:10} {}", "", visible(line)))
}
