//! One pod on one node. In text the requests come first, so that the outcome stays on the screen.

mod conclusion;
pub mod groups;
mod live;

use std::io::{self, Write};

use podfate_host::{Decision, Description, Finding, Verdict};
use podfate_manifests::Object;
use serde::Deserialize;
use serde_json::{Value, json};

use self::conclusion::Conclusion;
pub use self::live::Diagnosed;
use crate::escape::visible;
use crate::json::PlacedFinding;
use crate::style::{BOLD, DIM};
use crate::{diagnostic, rules, write_json};

/// The answer of the policy's `explain` operation.
pub struct Explanation<'a> {
    object: &'a Object,
    policy_sha256: &'a str,
    /// Kept whole, so that JSON has the keys of a newer policy too.
    answer: Value,
    decision: Decision,
    fate: Fate,
}

/// The keys that an older policy does not give.
#[derive(Deserialize)]
struct Fate {
    verdict: Option<Verdict>,
    stage: Option<String>,
}

impl<'a> Explanation<'a> {
    /// Reads the `answer` about `object`.
    pub fn new(object: &'a Object, answer: Value, policy_sha256: &'a str) -> serde_json::Result<Self> {
        let (decision, fate) = (Decision::deserialize(&answer)?, Fate::deserialize(&answer)?);
        Ok(Self { object, policy_sha256, answer, decision, fate })
    }

    /// The workload's verdict on this node, if the policy gives one.
    pub fn verdict(&self) -> Option<Verdict> {
        self.fate.verdict
    }

    /// Everything that the rules have to say.
    pub fn findings(&self) -> &[Finding] {
        &self.decision.findings
    }

    /// Writes the answer, with the policy's digest and each finding's place.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let placed = self.decision.findings.iter().map(|finding| PlacedFinding::new(finding, self.object));
        let mut answer = self.answer.clone();
        answer["findings"] = json!(placed.collect::<Vec<_>>());
        answer["policy"] = json!({"sha256": self.policy_sha256});
        write_json(out, &answer)
    }

    /// Writes the requests, the findings and the conclusion.
    pub fn write_text(&self, out: &mut dyn Write, policy: &Description) -> io::Result<()> {
        let Self { object, policy_sha256: sha256, answer, decision, .. } = self;
        requests(out, answer)?;
        section(out, "Pods preempted to make room", items(&answer["preempted"]).map(text))?;
        let event = |event: &Value| format!("{}: {}", text(&event["reason"]), text(&event["message"]));
        section(out, "Warning events", items(&answer["events"]).map(event))?;

        for finding in &decision.findings {
            diagnostic::finding(out, finding, Some(object), &[])?;
        }
        rules::write_pointer(out, policy, decision.findings.iter())?;

        let Conclusion { state, tone, cause, place, lines } = Conclusion::of(self);
        let pod = [object.kind(), object.name()].into_iter().flatten().collect::<Vec<_>>().join(" ");
        let style = tone.style();
        writeln!(out, "{}{}: {style}{state}{style:#}{}", visible(&pod), visible(&place), visible(&bracketed(&cause)))?;
        for line in lines {
            writeln!(out, "  {}", visible(&line))?;
        }
        writeln!(out, "{DIM}Policy sha256:{sha256}{DIM:#}")
    }
}

/// What the kubelet hands to the runtime.
fn requests(out: &mut dyn Write, answer: &Value) -> io::Result<()> {
    if answer["sandbox"].is_object() {
        section(out, "Sandbox (RunPodSandboxRequest)", podfate_manifests::to_yaml(&answer["sandbox"]).lines())?;
    }
    for (name, config) in answer["containers"].as_object().into_iter().flatten() {
        section(out, &format!("Container {name} (ContainerConfig)"), podfate_manifests::to_yaml(config).lines())?;
    }
    if let Some(hosts) = answer["etcHosts"].as_str() {
        section(out, "Hosts file", hosts.replace('\t', "  ").lines())?;
    }
    Ok(())
}

/// Writes nothing for a section without lines.
fn section(out: &mut dyn Write, title: &str, lines: impl Iterator<Item = impl AsRef<str>>) -> io::Result<()> {
    let mut lines = lines.peekable();
    if lines.peek().is_none() {
        return Ok(());
    }
    writeln!(out, "{BOLD}{}{BOLD:#}", visible(title))?;
    for line in lines {
        writeln!(out, "  {}", visible(line.as_ref()))?;
    }
    writeln!(out)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn bracketed(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(" ({reason})") }
}
