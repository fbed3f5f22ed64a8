//! Talks to a program that answers `call` line by line, such as the rules crate's `call` example.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, ensure};
use podfate_judge::Answer;
use serde_json::Value;

/// One process for each caller at a time. One that dies fails a single call.
pub struct Program {
    path: PathBuf,
    idle: Mutex<Vec<Process>>,
}

struct Process {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Program {
    pub fn new(path: PathBuf) -> Self {
        Self { path, idle: Mutex::default() }
    }

    pub fn call(&self, operation: &str, request: &Value) -> Answer {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut process = waiting.map_or_else(|| self.start(), Ok)?;
        let questions = process.child.stdin.as_mut().context("no standard input")?;
        questions.write_all(format!("{operation} {request}\n").as_bytes())?;
        let mut line = String::new();
        ensure!(process.answers.read_line(&mut line)? > 0, "the program ended without an answer");
        idle().push(process);
        Ok(serde_json::from_str(&line)?)
    }

    fn start(&self) -> anyhow::Result<Process> {
        let mut child = Command::new(&self.path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().context("no standard output")?);
        Ok(Process { child, answers })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes its standard input, which ends it.
        let _ = self.child.wait();
    }
}
