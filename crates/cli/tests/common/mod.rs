//! What the command-line tests share. Each test binary declares it as `#[path = "../common/mod.rs"] mod common;`.

#![allow(dead_code, reason = "each test binary uses a part")]

mod basics;
pub mod pages;

use std::env;
use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub use basics::*;

/// The binary under test.
pub const PODFATE: &str = env!("CARGO_BIN_EXE_podfate");

/// The root of the repository.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// A command that the caller's colour settings do not reach.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command.stdin(Stdio::null());
    command
}

/// What git prints for these words, with none of the caller's settings.
#[track_caller]
pub fn git(folder: &Folder, words: &str) -> String {
    let mut git = command("git");
    git.current_dir(folder.path()).envs([("GIT_CONFIG_GLOBAL", "/dev/null"), ("GIT_CONFIG_NOSYSTEM", "1")]);
    Ran::of(git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(words.split(' ')))
        .exits(0)
        .stdout
}

impl Folder {
    /// Commits every file, to a new repository if there is none.
    pub fn commit(&self) {
        for words in ["init", "add --all", "commit --message=change"] {
            git(self, words);
        }
    }

    /// podfate with `args`, set to run in this folder. Its kubeconfig is a file that does not exist.
    ///
    /// `TEST_PODFATE` names another binary to run, such as a release's.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut podfate = command(env::var_os("TEST_PODFATE").unwrap_or(PODFATE.into()));
        podfate.args(args).current_dir(self.path()).env("KUBECONFIG", self.path().join("no-kubeconfig"));
        // The tests share one cache of compiled policies, which is not the user's.
        podfate.envs(["XDG_CACHE_HOME", "XDG_STATE_HOME"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))));
        podfate
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    pub fn run_with_stdin(&self, args: &[&str], stdin: &str) -> Ran {
        let mut command = self.command(args);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A command that refuses its arguments leaves without reading.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        child.wait_with_output().unwrap().into()
    }
}

/// What a finished command left behind.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().expect("a signal ended the command"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout contains `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stderr contains `text`.
    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }
}
