//! Runs a program that prints manifests.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Context;
use podfate_manifests::{Input, Problem};

/// `None` if the program is not installed. If it fails, that is a problem of the `marker` file.
pub fn run(command: &mut Command, marker: &Path) -> anyhow::Result<Option<Input>> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = match command.stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        output => output.with_context(|| format!("cannot run {program}"))?,
    };
    let name = marker.to_string_lossy();
    if output.status.success() {
        return Ok(Some(podfate_manifests::read_bytes(&format!("{name} (rendered)"), output.stdout)));
    }
    let said = String::from_utf8_lossy(&output.stderr).split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Some(Problem::of_file(&name, format!("{program} cannot render it: {said}")).into()))
}

/// A folder as an argument, which no program can take for a flag or for a repository's name.
pub fn argument(folder: &Path) -> PathBuf {
    Path::new(".").join(folder)
}
