//! A run as the policy takes it, and the way back from its answers to the files.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use podfate_api::{Cluster, Json, Judgement, Options, Position, RunAnswer, RunRequest};
use podfate_host::Policy;
use podfate_manifests::{Object, Problem};
use podfate_repository::{Applied, Release};

use crate::blame::{blame, blame_loading};
use crate::clusters::{Clusters, Named};
use crate::config::Config;
use crate::images::{ImageSource, SourceArgs};
use crate::input::problem_with;
use crate::releases::{self, Key, Rendering, written};

pub struct Request<'a> {
    pub run: RunRequest,
    clusters: &'a Clusters,
    /// One for each of the run's releases.
    releases: Vec<&'a Release>,
    config: &'a Config,
}

/// What each rendered object was before the change that `what-if` tries.
type Before<'a> = HashMap<(Key<'a>, [Option<&'a str>; 3]), &'a Object>;

impl<'a> Request<'a> {
    /// `renderings` has one for each of the general clusters.
    pub fn new(clusters: &'a Clusters, renderings: &'a [Rendering], options: Options, config: &'a Config) -> Self {
        let cluster = |(own, is_for_environment): (&Named, bool)| Cluster {
            name: own.name.clone(),
            is_for_environment,
            objects: clusters.texts(own),
            kinds: Some(clusters.kinds(own)),
        };
        let run = RunRequest { clusters: clusters.all().map(cluster).collect(), options, ..RunRequest::default() };
        let mut request = Self { run, clusters, releases: Vec::new(), config };
        let is_shared = renderings.windows(2).all(|pair| Arc::ptr_eq(&pair[0].deployed, &pair[1].deployed));
        for (index, rendering) in renderings.iter().enumerate().take(if is_shared { 1 } else { usize::MAX }) {
            let of_release = |release: &'a Release| {
                release.objects.iter().map(move |applied| (identity(release, &applied.object), &applied.object))
            };
            let before = rendering.before.as_ref().map(|it| it.releases.iter().flat_map(of_release).collect());
            for release in &rendering.deployed.releases {
                request.add(release, (!is_shared).then_some(index), before.as_ref());
            }
            if let Some(earlier) = &rendering.deployed.earlier {
                let all = earlier.iter().map(|release| written(release, (!is_shared).then_some(index)));
                request.run.earlier.get_or_insert_default().extend(all);
            }
        }
        request
    }

    fn add(&mut self, release: &'a Release, cluster: Option<usize>, before: Option<&Before<'a>>) {
        let mut written = written(release, cluster);
        let has_baseline = !self.run.options.baseline.is_empty();
        for (manifest, Applied { object, .. }) in written.manifests.iter_mut().zip(&release.objects) {
            if let Some(before) = before.filter(|_| object.rendered_from().is_some()) {
                let before = before.get(&identity(release, object)).copied();
                manifest.before = before.filter(|before| before.json() != object.json()).map(Object::to_json);
                manifest.is_new = before.is_none();
            }
            if has_baseline {
                let folder = object.rendered_from().or_else(|| Path::new(object.file()).parent()?.to_str());
                manifest.delivery.place.folder = folder.map(String::from);
            }
        }
        self.run.releases.push(written);
        self.releases.push(release);
    }

    /// Reads the workloads' images, and adds their facts to every cluster.
    pub fn add_image_facts<'s>(
        &mut self,
        policy: &Policy,
        args: &'s SourceArgs,
        with_files: bool,
    ) -> anyhow::Result<ImageSource<'s>> {
        let mut source = ImageSource::new(args);
        podfate_run::gather_images(policy, &self.run, with_files, &mut source).map_err(|error| self.blame(error))?;
        let facts = source.objects();
        self.run.clusters.iter_mut().for_each(|cluster| cluster.objects.extend(facts.iter().map(Json::from)));
        Ok(source)
    }

    pub fn judge(&self, policy: &Policy) -> anyhow::Result<RunAnswer> {
        podfate_run::run(policy, &self.run).map_err(|error| self.blame(error))
    }

    pub fn cluster_name(&self, index: usize) -> Option<&str> {
        self.run.clusters.get(index)?.name.as_deref()
    }

    /// The object that a result is about, and its release.
    pub fn at(&self, position: Position) -> (&'a Release, &'a Object) {
        let release = self.releases[position.release];
        (release, &release.objects[position.manifest].object)
    }

    /// The result's error, at its line.
    pub fn problem(&self, result: &Judgement) -> Option<Problem> {
        let (release, object) = self.at(result.position);
        let mut problem = problem_with(object, result.error.clone()?.into());
        problem.message = release.secrets.hide(&problem.message).into();
        Some(problem)
    }

    fn blame(&self, error: podfate_run::Error) -> anyhow::Error {
        let (index, cause) = match error {
            podfate_run::Error::Load { cluster, source } => (cluster, source),
            podfate_run::Error::Policy(error) => return self.config.blame(blame(None, error)),
            error => return error.into(),
        };
        let objects = self.clusters.all().nth(index).into_iter().flat_map(|(own, _)| self.clusters.objects(own));
        match (blame_loading(objects, self.config, cause), self.cluster_name(index)) {
            (error, Some(name)) if !error.is::<Problem>() => error.context(format!("cluster {name}")),
            (error, _) => error,
        }
    }
}

fn identity<'a>(release: &'a Release, object: &'a Object) -> (Key<'a>, [Option<&'a str>; 3]) {
    (releases::key(release), [object.kind(), object.namespace(), object.name()])
}
