//! `podfate images`

use std::path::PathBuf;

use clap::ValueHint;
use podfate_repository::Applied;
use serde_json::Value;

use super::snapshot::Format;
use crate::cluster::ClusterArgs;
use crate::config::ConfigArgs;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::images::{OPERATION, SourceArgs};
use crate::input::{ask_about, problem_with};
use crate::releases;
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
    let config = args.config.load()?;
    let renderings = args.render.render_once(&args.paths, &config, &args.cluster, globals)?;
    let all = || renderings.iter().flat_map(|it| &it.deployed.releases).flat_map(|release| &release.objects);
    let (context, judged): (Vec<_>, Vec<_>) =
        (all().map(|it| &it.object).collect(), all().filter(|it| it.is_selected).collect());
    let load = |facts: &[Value]| {
        args.cluster.load_with(globals, &context, &[], facts, config.options()).map_err(|error| config.blame(error))
    };
    let fleet = load(&[])?;
    let fault = |it: &&Applied| Some(problem_with(&it.object, ask_about::<Value>(&fleet, OPERATION, it).err()?));
    let is_unread = releases::complain(&renderings, judged.iter().filter_map(fault).collect());

    let gathered = args.sources.gather(&judged, args.files, &load)?;
    args.output.write(&[], &gathered.objects())?;
    Ok(if gathered.has_gaps || is_unread { Exit::CouldNotRun } else { Exit::Passed })
}
