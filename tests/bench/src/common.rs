//! Folders, programs and waiting, under the names that the tests' stand-ins use.

#[path = "../../../crates/cli/tests/common/basics.rs"]
mod basics;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

pub use basics::*;

pub static PODFATE: OnceLock<PathBuf> = OnceLock::new();

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// What a program prints, if it succeeds.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Installs a peer from conda-forge, once.
pub fn peer(name: &str, version: &str) -> Result<PathBuf> {
    let folder = output(Command::new(repository().join(".ci/tool")).arg(format!("{name}={version}")))?;
    Ok(Path::new(folder.trim()).join(name))
}

impl Folder {
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.program(PODFATE.wait(), args)
    }

    /// It runs in this folder, and sees neither the caller's cluster nor a proxy.
    pub fn program(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path()).stdin(Stdio::null()).env_clear();
        command.env("HOME", self.path()).env("KUBECONFIG", self.path().join("kubeconfig"));
        command
    }
}
