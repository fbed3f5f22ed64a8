//! A pod of a live cluster: what is predicted, beside what is observed.

use std::io::{self, Write};

use podfate_api::{DiagnoseAnswer, ObservedEvent};
use podfate_manifests::Object;
use serde_json::json;

use super::conclusion::{Conclusion, bracketed};
use super::predicted::Explained;
use super::sections::{requests, section};
use crate::escape::visible;
use crate::style::{BOLD, DIM, Tone};
use crate::{diagnostic, write_json};

/// A diagnosis, with the pod that it is about.
pub struct Diagnosed<'a> {
    /// The pod.
    pub pod: &'a Object,
    /// The policy's answer.
    pub answer: &'a DiagnoseAnswer,
    /// The policy's digest.
    pub policy_sha256: &'a str,
}

impl Diagnosed<'_> {
    /// Writes the answer. `gaps` say what could not be read of the cluster.
    pub fn write_json(&self, out: &mut dyn Write, gaps: &[String]) -> io::Result<()> {
        let Self { pod, answer, policy_sha256 } = *self;
        let mut document = Explained { object: pod, explanation: &answer.predicted, policy_sha256 }.document();
        document["observed"] = json!(answer.observed);
        document["diagnosis"] = json!(answer.diagnosis);
        document["gaps"] = json!(gaps);
        write_json(out, &document)
    }

    /// Writes the diagnosis, then what it rests on. If `verbose`, that includes the requests.
    pub fn write_text(&self, out: &mut dyn Write, verbose: bool) -> io::Result<()> {
        let Self { pod, answer: DiagnoseAnswer { predicted, observed, diagnosis }, policy_sha256 } = *self;
        let name = format!("Pod {}/{}", pod.namespace().unwrap_or_default(), pod.name().unwrap_or_default());
        writeln!(out, "{BOLD}{}: {}{BOLD:#}", visible(&name), visible(&diagnosis.headline))?;
        for line in [&diagnosis.summary, &diagnosis.next].into_iter().filter(|line| !line.is_empty()) {
            writeln!(out, "{}", visible(line))?;
        }
        writeln!(out)?;
        let Conclusion { state, tone, cause, place, lines } = Conclusion::of(predicted);
        row(out, "predicted", tone, &format!("{state}{}{place}", bracketed(&cause)), &lines.join("\n"))?;
        let place = observed.container.as_ref().map(|container| format!(" in container {container}"));
        let seen = format!("{}{}{}", observed.phase, bracketed(&observed.reason), place.unwrap_or_default());
        row(out, "observed", if diagnosis.stuck { Tone::Bad } else { Tone::Good }, &seen, &observed.message)?;
        writeln!(out)?;

        if verbose {
            requests(out, predicted)?;
        }
        let event = |event: &ObservedEvent| format!("{} (x{}): {}", event.reason, event.count, event.message);
        section(out, "Warning events", observed.events.iter().map(event))?;
        for finding in &predicted.decision.findings {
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
