//! `podfate what-if`

use clap::ArgGroup;
use podfate_api::{Change, FailOn};

use crate::exit::Exit;
use crate::fail_on;
use crate::globals::Globals;
use crate::run::{self, RunArgs};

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
    run: RunArgs,

    /// Exit 1 on this readiness or a worse one
    #[arg(long, value_name = "READINESS", default_value = "blocked", value_parser = fail_on::parser(fail_on::READINESSES))]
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

fn parse_gate(text: &str) -> Result<(String, bool), &'static str> {
    let gate = text.split_once('=').and_then(|(name, on)| Some((name.trim().to_owned(), on.trim().parse().ok()?)));
    gate.filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=true or NAME=false")
}

pub fn run(mut args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let change = Change {
        host_users: args.host_users.map(|_| false),
        // Here the flag names the version after the change, not the present one.
        kubelet_version: args.run.cluster.kubelet_version.take(),
        feature_gates: args.feature_gate.into_iter().collect(),
        restart: args.restart,
        control_plane_version: args.control_plane_version,
        pod_security: args.pod_security,
        pools: args.pool,
    };
    run::run(&args.run, globals, &args.run.config.load()?, Some(change), Some(args.fail_on))
}
