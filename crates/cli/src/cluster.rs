//! The flags that describe a cluster, and the fleet that they give.

use std::path::PathBuf;

use anyhow::bail;
use clap::ValueHint;
use podfate_api::Options;
use podfate_host::{Fleet, Policy};
use podfate_manifests::Object;

use crate::blame::blame_loading;
use crate::config::Config;
use crate::globals::Globals;
use crate::input::whole;

#[derive(clap::Args)]
pub struct ClusterArgs {
    /// Nodes, pools and other objects of the cluster; may be repeated [default: a stock node]
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    pub cluster: Vec<PathBuf>,

    /// The version of the stock node, and of nodes that state none
    #[arg(long, value_name = "VERSION")]
    pub kubelet_version: Option<String>,

    /// Take ConfigMaps, Secrets and other objects that are not given to be missing, not to exist
    #[arg(long)]
    pub complete: bool,

    /// The namespace of objects that name none
    #[arg(short, long, value_name = "NAME")]
    pub namespace: Option<String>,
}

impl ClusterArgs {
    /// The policy's options, as far as these flags, the clock and the configuration file give them.
    pub fn options(&self, globals: &Globals, config: &Config) -> Options {
        Options {
            now: Some(globals.now()),
            complete: self.complete,
            namespace: self.namespace.clone(),
            kubelet_version: self.kubelet_version.clone(),
            ..config.options()
        }
    }

    /// Reads the cluster files. Any fault is fatal: answers for part of a cluster would be wrong.
    pub fn read(&self) -> anyhow::Result<Vec<Object>> {
        let objects = whole(podfate_manifests::read_paths(&self.cluster))?;
        if let (Some(path), true) = (self.cluster.first(), objects.is_empty()) {
            bail!("--cluster {} holds no objects; leave the flag out to assume a stock node", path.display());
        }
        Ok(objects)
    }
}

/// Loads a fleet of the `cluster` objects. `manifests` are about to be applied.
pub fn load(
    policy: &Policy,
    cluster: &[Object],
    manifests: &[Object],
    options: &Options,
    config: &Config,
) -> anyhow::Result<Fleet> {
    let texts = |objects: &[Object]| objects.iter().map(Object::to_json).collect();
    let fleet = policy.load_fleet_from_json(texts(cluster), texts(manifests), options);
    fleet.map_err(|error| blame_loading(cluster.iter(), config, error))
}
