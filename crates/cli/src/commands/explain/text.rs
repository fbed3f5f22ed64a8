//! One pod on one node, for a terminal. The requests come first, so that the outcome stays on the screen.

use std::io::{self, Write};

use podfate_host::Decision;
use podfate_manifests::Object;
use serde_json::Value;

use crate::escape::visible;
use crate::report::diagnostic;
use crate::report::style::{BOLD, DIM, Tone};

pub fn write(
    out: &mut dyn Write,
    object: &Object,
    decision: &Decision,
    answer: &Value,
    sha256: &str,
) -> io::Result<()> {
    requests(out, answer)?;
    section(out, "Pods preempted to make room", items(&answer["preempted"]).map(text))?;
    let event = |event: &Value| format!("{}: {}", text(&event["reason"]), text(&event["message"]));
    section(out, "Warning events", items(&answer["events"]).map(event))?;

    for finding in &decision.findings {
        diagnostic::finding(out, finding, Some(object), &[])?;
    }

    let style = Tone::of_outcome(decision.outcome, decision.findings.iter()).style();
    let pod = [object.kind(), object.name()].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let place = answer["node"].as_str().filter(|node| !node.is_empty()).map(|node| format!(" on {node}"));
    write!(out, "{}{}: {style}{}{style:#}", visible(&pod), visible(&place.unwrap_or_default()), decision.outcome)?;
    if decision.reason.is_empty() {
        writeln!(out)?;
    } else {
        writeln!(out, " ({})\n  {}", visible(&decision.reason), visible(&decision.message))?;
    }
    writeln!(out, "{DIM}Policy sha256:{sha256}{DIM:#}")
}

/// What the kubelet hands to the runtime.
pub fn requests(out: &mut dyn Write, answer: &Value) -> io::Result<()> {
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
pub fn section(out: &mut dyn Write, title: &str, lines: impl Iterator<Item = impl AsRef<str>>) -> io::Result<()> {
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
