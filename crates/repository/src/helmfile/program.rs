//! Runs helmfile, which obeys the repository's templates, and so only confined.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::Context;
use crate::file::Hasher;
use crate::json::{self, Lenient};
use crate::tools::error_line;
use crate::tree::{CHART, Location};
use crate::unjudged::{Cause, Result};

const SOURCE: &str = "---\n#  Source: ";

pub struct Helmfile<'a> {
    pub context: &'a Context<'a>,
    pub environment: &'a str,
    /// The only variables that helmfile's process gets.
    pub variables: BTreeMap<String, String>,
}

/// One helmfile, after its templates, bases and inheritance.
pub struct State {
    pub file: Location,
    pub value: Value,
}

impl Helmfile<'_> {
    /// Has helmfile build the states of the file and of those that it includes.
    pub fn states(&self, file: &Location) -> Result<Vec<State>> {
        let printed = self.build(Hasher::new().add(file.id()), &[], |_| Ok(file.real()))?;
        let state = |part: &str| {
            let (path, yaml) = part.split_once('\n')?;
            Some(State {
                file: self.context.checkout.at(Path::new(path)).unwrap_or(file.clone()),
                value: json::parse(yaml)?,
            })
        };
        Ok(printed.split(SOURCE).skip(1).filter_map(state).collect())
    }

    /// What each release's values files that are templates come to, in order.
    pub fn render_values(&self, state: &State, releases: &[(&Value, Vec<PathBuf>)]) -> Result<Vec<Value>> {
        let release = |(release, files): &(&Value, Vec<PathBuf>)| {
            let kept = release
                .entries()
                .filter(|(key, _)| ["name", "namespace", "labels", "version", "kubeContext"].contains(&key.as_str()));
            let mut kept: Value = kept.map(|(key, it)| (key.clone(), it.clone())).collect();
            kept.merge(&json!({"chart": "none/none", "values": files}));
            kept
        };
        let values = Some(&state.value["renderedvalues"]).filter(|it| it.is_object());
        let environments = json!({"environments": {self.environment: {"values": Vec::from_iter(values)}}});
        let releases = json!({"releases": Vec::from_iter(releases.iter().map(release))});
        let text =
            format!("{}---\n{}", podfate_manifests::to_yaml(&environments), podfate_manifests::to_yaml(&releases));
        let printed = self.build(Hasher::new().add(&text), &["--embed-values"], |scratch| {
            std::fs::write(scratch.join("helmfile.yaml"), &text)?;
            Ok(scratch.join("helmfile.yaml"))
        })?;
        Ok(json::parse(&printed).unwrap_or_default()["releases"].items().to_vec())
    }

    fn build(&self, inputs: Hasher, options: &[&str], file: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<String> {
        let (tools, checkout) = (self.context.tools, self.context.checkout);
        let (helmfile, helm) = (tools.find("helmfile")?, tools.find("helm")?);
        // Its templates may read any file of the repository.
        let inputs =
            inputs.add(checkout.stamp()).add(self.environment).add_all(self.variables.iter().flat_map(|(a, b)| [a, b]));
        let output = tools.cached(&helmfile, inputs, |scratch| {
            // helmfile would pull each chart first. Given one for all it pulls none, and still prints their names.
            let no_chart = scratch.join("chart");
            std::fs::create_dir(&no_chart)?;
            std::fs::write(no_chart.join(CHART), "{apiVersion: v2, name: none, version: 1.0.0}")?;
            let mut command = Command::new(&helmfile.path);
            command.arg("--chart").arg(no_chart);
            command
                .env_clear()
                .envs(&self.variables)
                .envs([("HOME", scratch), ("TMPDIR", scratch)])
                .current_dir(scratch);
            command.arg("--helm-binary").arg(&helm.path).arg("--file").arg(file(scratch)?);
            command.arg(format!("--environment={}", self.environment)).args([
                "--allow-no-matching-release",
                "--no-color",
                "build",
            ]);
            tools.run_confined(command.args(options), &[&helmfile, &helm], &checkout.root.readable(), scratch)
        })?;
        if output.succeeded {
            return Ok(String::from_utf8_lossy(&output.stdout).into());
        }
        let said = |words: &[&str]| words.iter().any(|it| output.stderr.contains(it));
        // The cause comes last, after each file and template on the way to it.
        let cause = ["stringTemplate\" at ", "because of "].iter().find_map(|it| output.stderr.rsplit_once(it));
        let shorter = output.stderr.replace(&format!("{}/", checkout.root.real().display()), "");
        let line = match cause {
            Some((_, cause)) => format!("{}: {}", shorter.split(": ").next().unwrap_or_default(), error_line(cause)),
            None => error_line(&shorter),
        };
        Err(match () {
            () if said(&["hook["]) => Cause::NeedsProgram.because("a helmfile hook that prepares a release"),
            () if said(&["error calling exec", "error calling envExec"]) => {
                Cause::NeedsProgram.because("helmfile's `exec`")
            }
            () if said(&["secrets plugin", "helm-secrets", "unknown command \"secrets\""]) => {
                Cause::NeedsProgram.because("helm-secrets, for an environment's secrets")
            }
            () if said(&["socket: permission denied", "git must be available"]) => {
                Cause::Unsupported.because("a remote helmfile, base or secret")
            }
            () if said(&["permission denied"]) => Cause::Outside.because(format_args!("helmfile: {line}")),
            () => Cause::Broken.because(format_args!("helmfile: {line}")),
        })
    }
}
