//! `podfate what-if`

use std::collections::BTreeMap;

use clap::ArgGroup;
use podfate_host::{Description, Error, Finding, Fleet, Outcome, Verdict};
use podfate_manifests::Object;
use podfate_report::{Entry, Fate, Identity, Job, Readiness, Shift, Standing};
use serde::Deserialize;
use serde_json::{Value, json};

use super::survey::{self, Question, SurveyArgs};
use crate::exit::Exit;
use crate::globals::Globals;
use crate::input::ask_about;

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("change").required(true).multiple(true)),
    mut_arg("kubelet_version", |flag| {
        flag.help("Every kubelet has this version").help_heading(CHANGES).group("change")
    }),
)]
pub struct Args {
    #[command(flatten)]
    survey: SurveyArgs,

    /// Exit 1 on this readiness or a worse one
    #[arg(long, value_name = "READINESS", value_enum, default_value_t)]
    fail_on: FailOn,

    /// Every pod asks for a user namespace
    #[arg(long, value_name = "false", value_parser = ["false"], hide_possible_values = true)]
    #[arg(group = "change", help_heading = CHANGES)]
    host_users: Option<String>,

    /// The kubelets and the API server have this gate; may be repeated or comma-separated
    #[arg(long, value_name = "NAME=true|false", value_parser = parse_gate, value_delimiter = ',')]
    #[arg(group = "change", help_heading = CHANGES)]
    feature_gate: Vec<(String, bool)>,

    /// Every kubelet restarts, and so admits its running pods again
    #[arg(long, group = "change", help_heading = CHANGES)]
    restart: bool,
}

const CHANGES: &str = "Changes (one or more)";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum FailOn {
    #[default]
    Blocked,
    Unknown,
    Never,
}

fn parse_gate(text: &str) -> Result<(String, bool), &'static str> {
    let gate = text.split_once('=').and_then(|(name, on)| Some((name.trim().to_owned(), on.trim().parse().ok()?)));
    gate.filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=true or NAME=false")
}

pub fn run(mut args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let question = WhatIf {
        user_namespaces: args.host_users.is_some(),
        // Here the flag names the version after the change, not the present one.
        kubelet_version: args.survey.cluster.kubelet_version.take(),
        feature_gates: args.feature_gate.into_iter().collect(),
        restart: args.restart,
        fail_on: args.fail_on,
    };
    survey::run(&args.survey, globals, &args.survey.config.load()?, &question)
}

struct WhatIf {
    user_namespaces: bool,
    kubelet_version: Option<String>,
    feature_gates: BTreeMap<String, bool>,
    restart: bool,
    fail_on: FailOn,
}

#[derive(Deserialize)]
struct Answer {
    workload: Option<WorkloadAnswer>,
}

#[derive(Deserialize)]
struct WorkloadAnswer {
    #[serde(flatten)]
    identity: Identity,
    #[serde(flatten)]
    shift: Shift<Verdict>,
    #[serde(default)]
    findings: Vec<Finding>,
    #[serde(default)]
    pools: Vec<PoolAnswer>,
}

#[derive(Deserialize)]
struct PoolAnswer {
    name: String,
    /// A pool that the pod reaches only before or only after the change has no outcome on the other side.
    #[serde(flatten)]
    shift: Shift<Option<Outcome>>,
    #[serde(default)]
    findings: Vec<Finding>,
}

impl Question for WhatIf {
    fn job(&self) -> Job {
        let mut changes = Vec::new();
        changes.extend(self.user_namespaces.then(|| "pods set hostUsers: false".to_owned()));
        changes.extend(self.kubelet_version.iter().map(|version| format!("kubelets are {version}")));
        changes.extend(self.feature_gates.iter().map(|(name, on)| format!("{name}={on}")));
        changes.extend(self.restart.then(|| "kubelets restart".to_owned()));
        Job::WhatIf { description: changes.join(" and "), change: self.change() }
    }

    fn change(&self) -> Value {
        let keys = [
            self.user_namespaces.then_some(("hostUsers", json!(false))),
            self.kubelet_version.as_ref().map(|version| ("kubeletVersion", json!(version))),
            (!self.feature_gates.is_empty()).then(|| ("featureGates", json!(self.feature_gates))),
            self.restart.then_some(("restart", json!(true))),
        ];
        keys.into_iter().flatten().collect()
    }

    fn ask<'a>(&self, fleet: &Fleet, _: &Description, object: &'a Object) -> Result<Option<Entry<'a>>, Error> {
        let Answer { workload } = ask_about(fleet, "what-if", object)?;
        Ok(workload.map(|WorkloadAnswer { identity, shift, findings, pools }| {
            let fails_the_run = matches!(
                (self.fail_on, shift.readiness),
                (FailOn::Blocked, Readiness::Blocked) | (FailOn::Unknown, Readiness::Blocked | Readiness::Unknown)
            );
            let mut entry = Entry::new(object, identity, Standing::Shifted(shift), fails_the_run, findings);
            for pool in pools {
                entry.add_pool(pool.name, Fate::Shifted(pool.shift), pool.findings);
            }
            entry
        }))
    }
}
