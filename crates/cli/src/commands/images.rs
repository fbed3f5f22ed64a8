//! `podfate images`

use std::path::PathBuf;

use clap::ValueHint;

use super::snapshot::Format;
use crate::cluster::ClusterArgs;
use crate::clusters::Clusters;
use crate::config::ConfigArgs;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::images::SourceArgs;
use crate::releases;
use crate::render::RenderArgs;
use crate::request::Request;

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
    let (policy, config) = (globals.policy()?, args.config.load()?);
    let (clusters, options) = (Clusters::read(&args.cluster, &[], &config)?, args.cluster.options(globals, &config));
    let renderings = args.render.render(&args.paths, &policy, &config, &clusters, &options, &args.cluster.cluster)?;
    let mut request = Request::new(&clusters, &renderings, options, &config);
    let unreadable = request.judge(&policy)?.results.iter().filter_map(|result| request.problem(result)).collect();
    let is_unread = releases::complain(&renderings, unreadable);

    let source = request.add_image_facts(&policy, &args.sources, args.files)?;
    args.output.write(&[], &source.objects())?;
    Ok(if source.has_gaps || is_unread { Exit::CouldNotRun } else { Exit::Passed })
}
