//! `podfate render`

use std::path::PathBuf;

use clap::ValueHint;
use podfate_report::escape::visible;
use podfate_repository::{Applied, Release};
use serde_json::Value;

use crate::cluster::ClusterArgs;
use crate::clusters::Clusters;
use crate::config::ConfigArgs;
use crate::exit::Exit;
use crate::globals::Globals;
use crate::render::RenderArgs;
use crate::{output, releases};

#[derive(clap::Args)]
pub struct Args {
    /// A repository, or files, folders, charts and kustomizations in one
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Print what Secrets hold, in place of its name
    #[arg(long)]
    show_secrets: bool,

    #[command(flatten)]
    cluster: ClusterArgs,

    #[command(flatten)]
    config: ConfigArgs,

    #[command(flatten)]
    render: RenderArgs,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<Exit> {
    let (policy, config) = (globals.policy()?, args.config.load()?);
    let (clusters, options) = (Clusters::read(&args.cluster, &[], &config)?, args.cluster.options(globals, &config));
    let renderings = args.render.render(&args.paths, &policy, &config, &clusters, &options, &args.cluster.cluster)?;
    let all = renderings.iter().flat_map(|rendering| &rendering.deployed.releases);
    output::plain(|out| {
        for release in all {
            let Release { kind, name, environment, .. } = release;
            for applied in release.objects.iter().filter(|applied| applied.is_selected) {
                let title = visible(&format!("{} {name} in {environment}", kind.as_str())).into_owned();
                write!(
                    out,
                    "---\n# Release: {title}\n{}",
                    podfate_manifests::to_yaml(&shown(release, applied, args.show_secrets))
                )?;
            }
        }
        Ok(())
    })?;
    Ok(if releases::complain(&renderings, Vec::new()) { Exit::CouldNotRun } else { Exit::Passed })
}

fn shown(release: &Release, applied: &Applied, shows_secrets: bool) -> Value {
    let mut object = applied.object.value();
    if !shows_secrets {
        release.secrets.hide_in(&mut object);
    }
    object
}
