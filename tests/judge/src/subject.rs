//! The ways of putting a question to podfate.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};

const PATIENCE: Duration = Duration::from_secs(30);

/// One job, about one pod in one cluster.
pub struct Question<'a> {
    /// `explain`, `check` or `status`.
    pub job: &'static str,
    /// The pod.
    pub pod: &'a Value,
    /// The objects that describe the cluster.
    pub cluster: &'a [Value],
    /// Whether objects that the cluster lacks are really missing.
    pub complete: bool,
    /// For `status`, the runtime file and the time.
    pub runtime: Option<(Value, String)>,
}

/// The explanation, the workload or the PodStatus that was asked for, or why none came.
pub type Answer = anyhow::Result<Value>;

/// What is being scored.
pub trait Subject: Sync {
    /// Puts one question.
    fn ask(&self, question: &Question) -> Answer;
}

/// A `podfate` binary, by its absolute path.
pub struct Binary(pub PathBuf);

/// The component's `call`, as a function of the operation and the request.
pub struct Calls<F>(pub F);

impl Subject for Binary {
    fn ask(&self, question: &Question) -> Answer {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        fs::write(folder.join("pod.json"), question.pod.to_string())?;
        let cluster = json!({"apiVersion": "v1", "kind": "List", "items": question.cluster});
        fs::write(folder.join("cluster.json"), cluster.to_string())?;
        let mut command = Command::new(&self.0);
        command.args([question.job, "pod.json", "--cluster", "cluster.json", "-o", "json"]);
        command.args(question.complete.then_some("--complete"));
        command.args((question.job == "explain").then_some("--show-secrets"));
        if let Some((runtime, now)) = &question.runtime {
            fs::write(folder.join("runtime.json"), runtime.to_string())?;
            command.args(["--now", now, "--runtime", "runtime.json"]);
        }
        let mut answer = run(command, folder)?;
        Ok(if question.job == "check" { answer["workloads"][0].clone() } else { answer.take() })
    }
}

fn run(mut command: Command, folder: &Path) -> Answer {
    let (stdout, stderr) = (folder.join("stdout"), folder.join("stderr"));
    command.current_dir(folder).stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
    let child = command.spawn().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let status = wait(child)?;
    ensure!(matches!(status.code(), Some(0 | 1)), "{status}: {}", fs::read_to_string(stderr)?.trim());
    let answer: Value = serde_json::from_slice(&fs::read(stdout)?).context("the output is not JSON")?;
    ensure!(answer.is_object(), "the output is not a JSON object");
    Ok(answer)
}

fn wait(mut child: Child) -> anyhow::Result<ExitStatus> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill()?;
    child.wait()?;
    bail!("no answer in {} s", PATIENCE.as_secs())
}

impl<F: Fn(&str, &Value) -> Answer + Sync> Subject for Calls<F> {
    fn ask(&self, question: &Question) -> Answer {
        let mut request = json!({"options": {"complete": question.complete}});
        if question.job == "explain" {
            request["showSecrets"] = json!(true);
        }
        request["object"] = question.pod.clone();
        request["cluster"] = question.cluster.into();
        if let Some((runtime, now)) = &question.runtime {
            request["runtime"] = runtime.clone();
            request["options"]["now"] = json!(now);
        }
        let mut answer = self.0(question.job, &request)?;
        ensure!(answer.is_object() && answer.get("error").is_none(), "{answer}");
        Ok(match question.job {
            "check" => answer["workload"].take(),
            "status" => answer["status"].take(),
            _ => answer,
        })
    }
}
