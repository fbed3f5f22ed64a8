//! `podfate snapshot`

use anyhow::Context;
use podfate_report::diagnostic;
use podfate_report::escape::visible;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::globals::{Globals, offers};
use crate::live::objects::{self, Scope};
use crate::live::{ConnectionArgs, Gaps, classes, survey};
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
    let scope = Scope {
        namespaces: args.namespace,
        all_namespaces: args.all_namespaces,
        secret_keys: args.secret_keys,
        ..Scope::default()
    };
    let has_namespaces = scope.all_namespaces || !scope.namespaces.is_empty();
    let policy = if has_namespaces { globals.policy_with("survey", "snapshot -n")? } else { globals.policy()? };
    let mut gaps = Gaps::default();
    let (cluster, request) = args.connection.run(async |api| {
        let mut cluster = survey(api, !args.skip_kubelets, &mut gaps).await?;
        if !offers(&policy, "survey")? {
            cluster.extend(classes(api, &mut gaps).await);
            return Ok((cluster, json!({})));
        }
        Ok((cluster, json!(objects::fetch(api, &policy, &scope, &mut gaps).await?)))
    })?;
    gaps.warn();
    let fleet = policy.load_fleet(cluster, Vec::new(), &json!({})).context("cannot read the cluster's objects")?;
    let objects: Vec<Value> = serde_json::from_value(fleet.call("snapshot", &request)?["objects"].take())?;
    let mut comments = vec![format!("Written by `podfate snapshot` with policy sha256:{}", policy.sha256())];
    comments.extend(gaps.lines().iter().map(|line| format!("Incomplete: {line}")));
    if offers(&policy, "pools")? {
        let findings = fleet.call("pools", &json!({}))?;
        for message in findings["findings"].as_array().into_iter().flatten().filter_map(|it| it["message"].as_str()) {
            output::diagnostics(|out| diagnostic::warning(out, message));
            comments.push(format!("Incomplete: {}", visible(message)));
        }
    }
    args.output.write(&comments, &objects)?;
    Ok(Exit::Passed)
}
