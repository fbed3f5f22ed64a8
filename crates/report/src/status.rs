//! The status that a kubelet settles on, for a terminal.

use std::io::{self, Write};

use podfate_api::StatusReport;
use podfate_manifests::Object;

use crate::diagnostic;
use crate::escape::visible;
use crate::style::{BOLD, DIM, Tone};

/// Writes the status and then its findings, so that the explanation stays on the screen.
pub fn write(out: &mut dyn Write, pod: &Object, answer: &StatusReport, sha256: &str) -> io::Result<()> {
    writeln!(out, "{BOLD}Status{BOLD:#}")?;
    for line in podfate_manifests::to_yaml(&answer.status).lines() {
        writeln!(out, "  {}", visible(line))?;
    }
    writeln!(out)?;
    for finding in &answer.findings {
        diagnostic::finding(out, finding, Some(pod), &[])?;
    }

    let field = |name: &str| visible(answer.status[name].as_str().unwrap_or_default());
    let (phase, reason, message) = (field("phase"), field("reason"), field("message"));
    let style = match &*phase {
        "Running" | "Succeeded" => Tone::Good,
        "Failed" => Tone::Bad,
        _ => Tone::Doubtful,
    }
    .style();
    let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
    writeln!(out, "Pod {}: {style}{phase}{style:#}{reason}", visible(pod.name().unwrap_or_default()))?;
    if !message.is_empty() {
        writeln!(out, "  {}", message.trim_end())?;
    }
    writeln!(out, "{DIM}Policy sha256:{sha256}{DIM:#}")
}
