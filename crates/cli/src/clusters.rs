//! The clusters of a run, as their files describe them.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use podfate_api::{Json, is_same_environment};
use podfate_manifests::Object;

use crate::cluster::ClusterArgs;
use crate::config::Config;
use crate::input::whole;

/// One of the clusters of `--clusters`.
#[derive(Default)]
pub struct Named {
    /// `None` for the only cluster of a run without that flag.
    pub name: Option<String>,
    pub objects: Vec<Object>,
}

pub struct Clusters {
    /// What `--cluster` says of them all.
    pub shared: Vec<Object>,
    /// What `--live` says of them all. It stands after the files.
    pub live: Vec<Json>,
    /// Those of `--clusters`, or one without a name.
    pub general: Vec<Named>,
    /// Those that the configuration file gives its environments, named as there.
    pub of_environments: Vec<Named>,
}

impl Clusters {
    pub fn read(shared: &ClusterArgs, paths: &[PathBuf], config: &Config) -> anyhow::Result<Self> {
        let mut of_environments = Vec::new();
        for (name, files) in config.cluster_files() {
            let objects = whole(podfate_manifests::read_paths(&files))?;
            ensure!(!objects.is_empty(), "the cluster files of the environment {name} hold no objects");
            of_environments.push(Named { name: Some(name.clone()), objects });
        }
        Ok(Self { general: general(paths)?, of_environments, shared: shared.read()?, live: Vec::new() })
    }

    /// Each cluster, with whether it is an environment's own.
    pub fn all(&self) -> impl Iterator<Item = (&Named, bool)> {
        self.general.iter().map(|it| (it, false)).chain(self.of_environments.iter().map(|it| (it, true)))
    }

    /// The objects in one cluster's files.
    pub fn objects<'a>(&'a self, own: &'a Named) -> impl Iterator<Item = &'a Object> + Clone {
        self.shared.iter().chain(&own.objects)
    }

    /// All objects of one cluster.
    pub fn texts(&self, own: &Named) -> Vec<Json> {
        self.objects(own).map(Object::to_json).chain(self.live.iter().cloned()).collect()
    }

    /// Their kinds.
    pub fn kinds(&self, own: &Named) -> BTreeSet<String> {
        #[derive(serde::Deserialize)]
        struct Head<'a> {
            kind: &'a str,
        }
        let live = self.live.iter().filter_map(|object| Some(object.read::<Head>().ok()?.kind));
        BTreeSet::from_iter(self.objects(own).filter_map(Object::kind).chain(live))
            .into_iter()
            .map(String::from)
            .collect()
    }

    /// An environment's own cluster, if it has one.
    pub fn of(&self, environment: &str) -> Option<&Named> {
        let is_its = |it: &&Named| it.name.as_ref().is_some_and(|name| is_same_environment(name, environment));
        self.of_environments.iter().filter(is_its).max_by_key(|it| it.name.as_ref().map(String::len))
    }
}

fn general(paths: &[PathBuf]) -> anyhow::Result<Vec<Named>> {
    let (mut clusters, mut paths_by_name) = (Vec::new(), HashMap::new());
    for given in paths {
        for path in members(given)? {
            let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
            let name = name.unwrap_or_default().to_string_lossy().into_owned();
            if let Some(other) = paths_by_name.insert(name.clone(), path.clone()) {
                bail!("--clusters: {} and {} would both be the cluster {name}", other.display(), path.display());
            }
            let objects = whole(podfate_manifests::read_paths([&path]))?;
            ensure!(!objects.is_empty(), "--clusters: {} holds no objects", path.display());
            clusters.push(Named { name: Some(name), objects });
        }
    }
    Ok(if clusters.is_empty() { vec![Named::default()] } else { clusters })
}

/// The file itself, or a folder's cluster files and subfolders in order of name.
fn members(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", path.display()))?;
    let visible = entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut members: Vec<PathBuf> = visible.map(fs::DirEntry::path).collect();
    members.retain(|member| member.is_dir() || podfate_manifests::is_manifest(member));
    ensure!(!members.is_empty(), "--clusters: {} holds no cluster", path.display());
    members.sort();
    Ok(members)
}
