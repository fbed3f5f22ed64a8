//! Several clusters in one run: their files, and one answer from all of theirs.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use podfate_host::{Fleet, Verdict};
use podfate_manifests::Object;
use podfate_report::{Readiness, Shift, Standing};
use podfate_repository::is_same_environment;
use serde::Deserialize;
use serde_json::json;

use crate::config::Config;
use crate::input::whole;

pub const OPERATION: &str = "combine";

/// One of the clusters of `--clusters`.
#[derive(Default)]
pub struct Named {
    /// `None` for the only cluster of a run without that flag.
    pub name: Option<String>,
    pub objects: Vec<Object>,
}

/// The clusters of a run, beside what `--cluster` says of them all.
#[derive(Default)]
pub struct Clusters {
    /// Those of `--clusters`, or one without a name.
    pub general: Vec<Named>,
    /// Those that the configuration file gives its environments, named as there.
    pub of_environments: Vec<Named>,
}

impl Clusters {
    pub fn read(paths: &[PathBuf], config: &Config) -> anyhow::Result<Self> {
        let mut of_environments = Vec::new();
        for (name, files) in config.cluster_files() {
            let objects = whole(podfate_manifests::read_paths(&files))?;
            ensure!(!objects.is_empty(), "the cluster files of the environment {name} hold no objects");
            of_environments.push(Named { name: Some(name.clone()), objects });
        }
        Ok(Self { general: general(paths)?, of_environments })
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

#[derive(Deserialize)]
struct Combined {
    verdict: Verdict,
    readiness: Option<Readiness>,
}

/// Asks the policy for one workload's standing over all clusters.
pub fn combine(fleet: &Fleet, standings: &[Standing]) -> anyhow::Result<Standing> {
    let ask = |verdicts: Vec<Verdict>, readiness: Vec<Readiness>| -> anyhow::Result<Combined> {
        Ok(Combined::deserialize(fleet.call(OPERATION, &json!({"verdicts": verdicts, "readiness": readiness}))?)?)
    };
    let (mut before, mut after, mut readiness) = (Vec::new(), Vec::new(), Vec::new());
    for standing in standings {
        match *standing {
            Standing::Judged { verdict } => after.push(verdict),
            Standing::Shifted(shift) => {
                before.push(shift.before);
                after.push(shift.after);
                readiness.push(shift.readiness);
            }
        }
    }
    Ok(match ask(after, readiness)? {
        Combined { verdict, readiness: None } => Standing::Judged { verdict },
        Combined { verdict: after, readiness: Some(readiness) } => {
            Standing::Shifted(Shift { readiness, before: ask(before, Vec::new())?.verdict, after })
        }
    })
}
