//! What the user says of a repository, in flags and in the configuration file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use podfate_api::is_same_environment;
use podfate_manifests::Object;
use serde::Deserialize;

/// How to find and render releases.
#[derive(Clone, Default)]
pub struct Settings {
    /// What the configuration file says.
    pub layout: Layout,
    /// The configuration file's folder, which its paths are relative to.
    pub layout_folder: PathBuf,
    /// The folder that `exclude` is relative to. Empty for the working folder.
    pub working_folder: PathBuf,
    /// Further patterns as in `.gitignore`.
    pub exclude: Vec<String>,
    /// Files that the command reads for another purpose, and that may lie among the manifests.
    pub others: Vec<PathBuf>,
    /// The only environment to judge.
    pub environment: Option<String>,
    /// The namespace of charts that nothing gives one.
    pub namespace: Option<String>,
    /// Values files for the charts that no controller installs.
    pub values: Vec<PathBuf>,
    /// Values for those charts, as `helm --set` takes them.
    pub set: Vec<String>,
    /// The name of their releases.
    pub release: Option<String>,
    /// API versions that every cluster serves beside the built-in ones.
    pub api_versions: Vec<String>,
    /// Folders of charts, which stand in for remote ones.
    pub charts: Vec<PathBuf>,
    /// Whether remote charts, bases and sources may be fetched.
    pub fetch: bool,
    /// Whether charts and kustomizations are read as the files that they are.
    pub no_render: bool,
    /// Whether to render also the releases that are not judged, since what no release holds counts as missing.
    pub complete: bool,
    /// Where fetched sources and renderings are kept.
    pub cache: Option<PathBuf>,
    /// How long one program may run.
    pub timeout: Duration,
    /// The ConfigMaps and Secrets that the cluster files give, by environment. The empty name stands for all.
    pub in_cluster: Vec<(String, Object)>,
}

/// The keys of the configuration file that describe a repository.
#[derive(Clone, Default, Deserialize)]
pub struct Layout {
    /// Patterns as in `.gitignore`.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// If given, these are the only roots.
    pub releases: Option<Vec<Listed>>,
    /// By name.
    #[serde(default)]
    pub environments: BTreeMap<String, Environment>,
}

/// A release that the configuration file names.
#[derive(Clone, Deserialize)]
pub struct Listed {
    /// A chart, kustomization, helmfile, folder or file.
    pub path: String,
    /// A chart's values files.
    #[serde(default)]
    pub values: Vec<String>,
    /// The release's name.
    pub name: Option<String>,
    /// The namespace of its objects that name none.
    pub namespace: Option<String>,
    /// The environment that it is applied to.
    pub environment: Option<String>,
}

/// What the configuration file knows of an environment.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Environment {
    /// Its cluster files.
    pub cluster: Vec<PathBuf>,
    /// The variables that lie in its cluster, or in helmfile's process environment.
    pub variables: BTreeMap<String, String>,
}

impl Layout {
    /// What is known of an environment, and the name that it has here.
    pub fn environment(&self, name: &str) -> Option<(&String, &Environment)> {
        self.environments.iter().filter(|(given, _)| is_same_environment(given, name)).max_by_key(|(it, _)| it.len())
    }

    pub(crate) fn variables(&self, environment: &str) -> BTreeMap<String, String> {
        self.environment(environment).map(|(_, known)| known.variables.clone()).unwrap_or_default()
    }
}
