//! `podfate snapshot`

use anyhow::Context;
use podfate_api::{Goal, Json, NodesGoal, Options, PoolsRequest, SnapshotGoal, SnapshotRequest};
use podfate_report::diagnostic;
use podfate_report::escape::visible;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::{ConnectionArgs, Gaps};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The file's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,

    /// Also save this namespace: its policy, ServiceAccounts, claims and the keys of its ConfigMaps; may be repeated
    #[arg(short, long, value_name = "NAME", group = "namespaces")]
    namespace: Vec<String>,

    /// Save that of every namespace
    #[arg(short = 'A', long, group = "namespaces")]
    all_namespaces: bool,

    /// Also read those namespaces' Secrets, to save their names and keys; no value is ever written
    #[arg(long, requires = "namespaces")]
    secret_keys: bool,

    /// Also save those namespaces' workloads as what runs now; no variable, argument or annotation is written
    #[arg(long, requires = "namespaces")]
    workloads: bool,

    /// Do not ask the kubelets for their configuration; use only what the agents have published
    #[arg(long)]
    skip_kubelets: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Format {
    #[default]
    Yaml,
    Json,
}

impl Format {
    /// Writes a cluster file. JSON has no room for the `comments`.
    pub fn write(self, comments: &[String], objects: &[Value]) -> anyhow::Result<()> {
        match self {
            Self::Json => output::json(&json!({"apiVersion": "v1", "kind": "List", "items": objects})),
            Self::Yaml => output::plain(|out| {
                comments.iter().try_for_each(|line| writeln!(out, "# {line}"))?;
                objects.iter().try_for_each(|object| write!(out, "---\n{}", podfate_manifests::to_yaml(object)))
            }),
        }
    }
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let (policy, mut cluster, mut gaps) = (globals.policy()?, args.connection.connect()?, Gaps::default());
    let Args { namespace: namespaces, all_namespaces, secret_keys, workloads, skip_kubelets, .. } = args;
    cluster.may_read_secrets = secret_keys;
    let nodes = cluster.gather(&policy, &Goal::Nodes(NodesGoal { skip_kubelets }), &mut gaps)?.found.nodes;
    let goal = Goal::Snapshot(SnapshotGoal { namespaces, all_namespaces, secret_keys, workloads });
    let objects = cluster.gather(&policy, &goal, &mut gaps)?.found.objects;
    gaps.warn();

    let fleet = policy.load_fleet_from_json(nodes, Vec::new(), &Options::default());
    let fleet = fleet.context("cannot read the cluster's objects")?;
    let mut comments = vec![format!("Written by `podfate snapshot` with policy sha256:{}", policy.sha256())];
    comments.extend(gaps.lines().iter().map(|line| format!("Incomplete: {line}")));
    for finding in fleet.ask(&PoolsRequest {})?.findings {
        output::diagnostics(|out| diagnostic::warning(out, &finding.message));
        comments.push(format!("Incomplete: {}", visible(&finding.message)));
    }
    let objects = fleet.ask(&SnapshotRequest { objects })?.objects;
    args.output.write(&comments, &objects.iter().map(Json::read).collect::<Result<Vec<_>, _>>()?)?;
    Ok(Exit::Passed)
}
