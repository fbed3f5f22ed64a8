//! The flags that say how a repository's releases are found and rendered.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::ValueHint;
use podfate_api::{Cluster, Options, ScopeRequest, is_same_environment};
use podfate_host::Policy;
use podfate_manifests::Object;
use podfate_repository::{Deployed, Kind, Release, Repository, Revision, Settings};

use crate::blame::blame_loading;
use crate::clusters::{Clusters, Named};
use crate::config::Config;
use crate::releases::{self, Rendering};

#[derive(clap::Args)]
#[command(next_help_heading = "Releases")]
pub struct RenderArgs {
    /// Fetch remote charts, bases and sources into the cache, with your own logins
    #[arg(long)]
    fetch: bool,

    /// Charts as folders or archives, which stand in for remote ones of their name and version; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    charts: Vec<PathBuf>,

    /// Only the releases of this environment
    #[arg(long, value_name = "NAME")]
    environment: Option<String>,

    /// Leave out what matches, as in .gitignore; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// API versions that charts may count on beside the built-in ones; may be repeated or comma-separated
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    api_versions: Vec<String>,

    /// A values file for every chart that no controller installs; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    values: Vec<PathBuf>,

    /// A value for those charts, as Helm takes it; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,

    /// The name of their releases [default: that of the chart's folder]
    #[arg(long, value_name = "NAME")]
    release: Option<String>,

    /// End a renderer or a download after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    render_timeout: u64,

    /// Read charts, kustomizations and Flux's and Argo CD's objects as the files that they are
    #[arg(long, conflicts_with_all = ["values", "set", "release", "fetch", "charts"])]
    no_render: bool,

    /// The git revision that `check` compares with.
    #[arg(skip)]
    pub since: Option<String>,
}

impl RenderArgs {
    /// Renders the paths for each general cluster.
    ///
    /// `others` are further files that the command reads for another purpose, and that may lie among the manifests.
    pub fn render(
        &self,
        paths: &[PathBuf],
        policy: &Policy,
        config: &Config,
        clusters: &Clusters,
        options: &Options,
        others: &[PathBuf],
    ) -> anyhow::Result<Vec<Rendering>> {
        for path in &self.charts {
            ensure!(path.exists(), "--charts: {} does not exist", path.display());
        }
        let shared =
            clusters.shared.iter().chain(clusters.general.iter().flat_map(|it| &it.objects)).map(|it| ("", it));
        let of_environments = clusters
            .of_environments
            .iter()
            .flat_map(|it| it.objects.iter().map(|object| (it.name.as_deref().unwrap_or_default(), object)));
        let holds_values = |(_, it): &(&str, &Object)| matches!(it.kind(), Some("ConfigMap" | "Secret"));
        let own_files = config.cluster_files().flat_map(|(_, files)| files).chain(config.file().map(PathBuf::from));
        let settings = Settings {
            layout: config.layout.clone(),
            layout_folder: config.folder().into(),
            working_folder: PathBuf::new(),
            exclude: self.exclude.clone(),
            others: others.iter().cloned().chain(own_files).collect(),
            environment: self.environment.clone(),
            namespace: options.namespace.clone(),
            values: self.values.clone(),
            set: self.set.clone(),
            release: self.release.clone(),
            api_versions: self.api_versions.clone(),
            charts: self.charts.clone(),
            fetch: self.fetch,
            no_render: self.no_render,
            complete: options.complete,
            cache: podfate_host::cache_folder(),
            timeout: Duration::from_secs(self.render_timeout),
            in_cluster: shared
                .chain(of_environments)
                .filter(holds_values)
                .map(|(name, it)| (name.into(), it.clone()))
                .collect(),
        };
        let load = |own: &Named| {
            let fleet = policy.load_fleet_from_json(clusters.texts(own), Vec::new(), options);
            fleet.map_err(|error| blame_loading(clusters.objects(own), config, error))
        };
        let scope = |now: &[Release], before: &[Release]| {
            let [releases, earlier] =
                [now, before].map(|all| all.iter().map(|it| releases::written(it, None)).collect());
            let kinds = Some(clusters.all().flat_map(|(own, _)| clusters.kinds(own)).collect());
            let clusters = vec![Cluster { kinds, ..Cluster::default() }];
            Ok(policy.ask(&ScopeRequest { clusters, releases, earlier, options: options.clone() })?.searches)
        };
        let since = self.since.as_ref().map(|revision| Revision::check_out(revision, paths, self.fetch));
        let repository = Repository::open(paths, settings, since.transpose().context("--since")?);
        let renderings = releases::render(&repository, clusters, &load, &scope)?;
        renderings.iter().try_for_each(|it| self.check_use(&it.deployed))?;
        Ok(renderings)
    }

    /// Refuses flags that had no effect.
    fn check_use(&self, deployed: &Deployed) -> anyhow::Result<()> {
        let is_for_charts = !self.values.is_empty() || !self.set.is_empty() || self.release.is_some();
        let has_chart = deployed.all_releases().any(|(_, kind)| *kind == Kind::Chart);
        ensure!(
            !is_for_charts || has_chart,
            "--values, --set and --release are for charts that no controller installs, and the input has none"
        );
        let mut names: Vec<&str> = deployed.all_releases().map(|(environment, _)| environment).collect();
        if let Some(wanted) =
            self.environment.as_ref().filter(|it| !names.iter().any(|name| is_same_environment(it, name)))
        {
            names.sort_unstable();
            names.dedup();
            bail!("--environment: there is no {wanted}; there are {}", podfate_report::some_of(names.iter(), 20));
        }
        Ok(())
    }
}
