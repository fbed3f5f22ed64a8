//! `podfate images`

use std::path::PathBuf;

use clap::ValueHint;
use podfate_report::diagnostic;
use serde_json::Value;

use super::snapshot::Format;
use crate::cluster::ClusterArgs;
use crate::config::ConfigArgs;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::images::{OPERATION, SourceArgs};
use crate::input::{ask_about, problem_with};
use crate::output;
use crate::render::RenderArgs;

#[derive(clap::Args)]
pub struct Args {
    /// Manifests: files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Also stream the layers, for what lies at the paths that these pods depend on
    #[arg(long)]
    files: bool,

    /// The file's format
    #[arg(short, long, value_name = "FORMAT", value_enum, default_value_t)]
    output: Format,

    #[command(flatten)]
    cluster: ClusterArgs,

    #[command(flatten)]
    config: ConfigArgs,

    #[command(flatten)]
    sources: SourceArgs,

    #[command(flatten)]
    render: RenderArgs,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    globals.policy_with(OPERATION, "podfate images")?;
    let (config, mut input) =
        (args.config.load()?, args.render.read(&args.paths, args.cluster.namespace.as_deref(), &args.cluster.cluster)?);
    let load = |facts: &[Value]| {
        args.cluster
            .load_with(globals, &Vec::from_iter(&input.objects), &[], facts, config.options())
            .map_err(|error| config.blame(error))
    };
    let fleet = load(&[])?;
    let fault = |object| Some(problem_with(object, ask_about::<Value>(&fleet, OPERATION, object).err()?));
    input.problems.extend(input.objects.iter().filter_map(fault));
    output::diagnostics(|out| diagnostic::problems(out, &input.problems));

    let gathered = args.sources.gather(&Vec::from_iter(&input.objects), args.files, &load)?;
    args.output.write(&[], &gathered.objects())?;
    Ok(if gathered.has_gaps || !input.problems.is_empty() { Exit::CouldNotRun } else { Exit::Passed })
}
