//! `podfate snapshot`

use anyhow::Context;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::globals::Globals;
use crate::live::{ConnectionArgs, Gaps, survey};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The file's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,

    /// Do not ask the kubelets for their configuration; use only what the agents have published
    #[arg(long)]
    skip_kubelets: bool,

    #[command(flatten)]
    connection: ConnectionArgs,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Yaml,
    Json,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let policy = globals.policy()?;
    let mut gaps = Gaps::default();
    let cluster = args.connection.run(async |api| survey(api, !args.skip_kubelets, &mut gaps).await)?;
    gaps.warn();
    let fleet = policy.load_fleet(cluster, Vec::new(), &json!({})).context("cannot read the cluster's objects")?;
    let objects = fleet.call("snapshot", &json!({}))?["objects"].take();
    match args.output {
        Format::Json => output::json(&json!({"apiVersion": "v1", "kind": "List", "items": objects}))?,
        Format::Yaml => output::plain(|out| {
            writeln!(out, "# Written by `podfate snapshot` with policy sha256:{}", policy.sha256())?;
            gaps.lines().iter().try_for_each(|line| writeln!(out, "# Incomplete: {line}"))?;
            let write = |object: &Value| write!(out, "---\n{}", podfate_manifests::to_yaml(object));
            objects.as_array().into_iter().flatten().try_for_each(write)
        })?,
    }
    Ok(Exit::Passed)
}
