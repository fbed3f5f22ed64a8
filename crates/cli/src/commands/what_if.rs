//! `podfate what-if`

use std::collections::BTreeMap;

use clap::ArgGroup;
use podfate_host::{Description, Error, Finding, Fleet, Outcome, Verdict};
use podfate_report::{Entry, Fate, Identity, Job, Readiness, Shift, Standing};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::globals::Globals;
use crate::survey::{self, Question, Subject, SurveyArgs};

#[derive(clap::Args)]
#[command(
    group(ArgGroup::new("change").required(true).multiple(true)),
    group(ArgGroup::new("of_kubelets").args(["kubelet_version", "feature_gate", "restart"]).multiple(true)),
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

    /// The API server has this version [default: at least the kubelets']
    #[arg(long, value_name = "VERSION", group = "change", help_heading = CHANGES)]
    control_plane_version: Option<String>,

    /// Every namespace enforces this Pod Security level
    #[arg(long, value_name = "LEVEL", value_parser = ["privileged", "baseline", "restricted"])]
    #[arg(group = "change", help_heading = CHANGES)]
    pod_security: Option<String>,

    /// Change only the kubelets of this pool or node group; may be repeated
    #[arg(long, value_name = "NAME", requires = "of_kubelets")]
    pool: Vec<String>,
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
        control_plane_version: args.control_plane_version,
        pod_security: args.pod_security,
        pools: args.pool,
        fail_on: args.fail_on,
    };
    survey::run(&args.survey, globals, &args.survey.config.load()?, &question)
}

struct WhatIf {
    user_namespaces: bool,
    kubelet_version: Option<String>,
    feature_gates: BTreeMap<String, bool>,
    restart: bool,
    control_plane_version: Option<String>,
    pod_security: Option<String>,
    pools: Vec<String>,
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
        changes.extend(self.pod_security.iter().map(|level| format!("namespaces enforce {level}")));
        changes.extend(self.control_plane_version.iter().map(|version| format!("the API server is {version}")));
        changes.extend(self.kubelet_version.iter().map(|version| format!("kubelets are {version}")));
        changes.extend(self.feature_gates.iter().map(|(name, on)| format!("{name}={on}")));
        changes.extend(self.restart.then(|| "kubelets restart".to_owned()));
        let place = if self.pools.is_empty() { String::new() } else { format!(" on {}", self.pools.join(", ")) };
        Job::WhatIf { description: changes.join(" and ") + &place, change: self.change() }
    }

    fn change(&self) -> Value {
        let keys = [
            self.user_namespaces.then_some(("hostUsers", json!(false))),
            self.kubelet_version.as_ref().map(|version| ("kubeletVersion", json!(version))),
            (!self.feature_gates.is_empty()).then(|| ("featureGates", json!(self.feature_gates))),
            self.restart.then_some(("restart", json!(true))),
            self.control_plane_version.as_ref().map(|version| ("controlPlaneVersion", json!(version))),
            self.pod_security.as_ref().map(|level| ("podSecurity", json!(level))),
            (!self.pools.is_empty()).then(|| ("pools", json!(self.pools))),
        ];
        keys.into_iter().flatten().collect()
    }

    fn fails_on(&self, readiness: Readiness) -> bool {
        matches!(
            (self.fail_on, readiness),
            (FailOn::Blocked, Readiness::Blocked) | (FailOn::Unknown, Readiness::Blocked | Readiness::Unknown)
        )
    }

    fn fails_the_run(&self, standing: Standing) -> bool {
        matches!(standing, Standing::Shifted(shift) if self.fails_on(shift.readiness))
    }

    fn ask<'a>(&self, fleet: &Fleet, _: &Description, subject: &Subject<'a>) -> Result<Option<Entry<'a>>, Error> {
        let object = &subject.applied.object;
        let Answer { workload } = subject.ask(fleet, "what-if")?;
        Ok(workload.map(|WorkloadAnswer { identity, shift, findings, pools }| {
            let fails_the_run = self.fails_on(shift.readiness);
            let mut entry = Entry::new(object, identity, Standing::Shifted(shift), fails_the_run, findings);
            for pool in pools {
                entry.add_pool(pool.name, Fate::Shifted(pool.shift), pool.findings);
            }
            entry
        }))
    }
}
