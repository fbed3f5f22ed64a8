//! The parts of an explanation that stand under a title.

use std::io::{self, Write};

use podfate_api::Explanation;

use crate::escape::visible;
use crate::style::BOLD;

/// Writes what the kubelet hands to the runtime.
pub fn requests(out: &mut dyn Write, explanation: &Explanation) -> io::Result<()> {
    if let Some(sandbox) = &explanation.sandbox {
        section(out, "Sandbox (RunPodSandboxRequest)", podfate_manifests::to_yaml(sandbox).lines())?;
    }
    for (name, config) in &explanation.containers {
        section(out, &format!("Container {name} (ContainerConfig)"), podfate_manifests::to_yaml(config).lines())?;
    }
    if let Some(hosts) = &explanation.etc_hosts {
        section(out, "Hosts file", hosts.replace('\t', "  ").lines())?;
    }
    Ok(())
}

/// Writes a title and its lines, or nothing if there are none.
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
