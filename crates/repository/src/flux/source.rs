//! The files and charts behind a `sourceRef`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use podfate_manifests::Object;
use serde_json::Value;

use crate::glob::{fixed_part, glob};
use crate::helm::ChartSource;
use crate::json::Lenient;
use crate::plan::Plan;
use crate::remote::{RemoteChart, Revision};
use crate::store::{StoreView, title};
use crate::tree::{Location, tidy};
use crate::unjudged::{Cause, Result};

/// The source that `flux bootstrap` makes for the repository itself.
const OWN_SOURCE: &str = "flux-system";

/// A reference of `user`, with the source that it names if that is known.
pub struct Source<'a> {
    view: StoreView<'a>,
    user: &'a Object,
    kind: &'a str,
    name: &'a str,
    namespace: Option<&'a str>,
    pub object: Option<&'a Object>,
    pub spec: Value,
}

impl<'a> Source<'a> {
    pub fn new(view: StoreView<'a>, user: &'a Object, reference: &'a Value, plan: &mut Plan) -> Self {
        let (kind, name) = (reference["kind"].given().unwrap_or("HelmRepository"), reference["name"].text());
        let namespace = reference["namespace"].given().or(user.namespace());
        let object = view.find_source(kind, namespace, name, user);
        plan.refers_to.extend(object.map(|it| it.file().to_owned()));
        Self {
            view,
            user,
            kind,
            name,
            namespace,
            object,
            spec: object.map(|it| it.value()["spec"].take()).unwrap_or_default(),
        }
    }

    fn missing(&self) -> crate::Unjudged {
        Cause::NeedsInput.because(title(self.kind, self.namespace, self.name))
    }

    /// The root of its files, in which the user wants `path`.
    pub fn root(&self, path: &str, plan: &mut Plan) -> Result<Location> {
        let (context, url, reference) = (self.view.context, self.spec["url"].text(), &self.spec["ref"]);
        if self.kind == "ExternalArtifact" {
            return self.generated(plan);
        }
        let here = match self.object {
            Some(_) if self.name != OWN_SOURCE => context.checkout.source_root(url, path, self.user, false),
            _ => context.checkout.root_with(path, self.user),
        };
        let here = here.or_else(|| {
            Some(context.checkout.root.clone()).filter(|_| self.name == OWN_SOURCE && self.object.is_none())
        });
        match (here, self.kind) {
            (Some(root), _) => Ok(root),
            _ if context.checkout.is_at(url) => Ok(context.checkout.root.clone()),
            _ if self.object.is_none() => Err(self.missing()),
            (_, "GitRepository") => {
                let named = |keys: &[&str]| keys.iter().find_map(|key| reference[key].scalar()).map(Revision::Named);
                let revision = named(&["commit", "name"]).or(reference["semver"].scalar().map(Revision::Range));
                context
                    .remote_git(url, &revision.or(named(&["tag", "branch"])).unwrap_or(Revision::Named(String::new())))
            }
            (_, "OCIRepository") => {
                let tag = format!(":{}", reference["tag"].scalar().unwrap_or("latest".into()));
                context.remote_artifact(url, &reference["digest"].given().map_or(tag, |digest| format!("@{digest}")))
            }
            (_, kind) => Err(Cause::Unsupported.because(format_args!("a source of the kind {kind}"))),
        }
    }

    /// The chart that a `chart.spec` with this source names.
    pub fn chart(&self, name: &str, version: &str, plan: &mut Plan) -> Result<ChartSource> {
        let context = self.view.context;
        let remote = match self.kind {
            "HelmRepository" => {
                let url = self.spec["url"].text();
                RemoteChart::at(&format!("{}/{name}", url.trim_end_matches('/')), version)
            }
            "OCIRepository" if name.is_empty() => {
                let reference = ["digest", "semver", "tag"].iter().find_map(|key| self.spec["ref"][key].scalar());
                let tag = self.spec["ref"]["tag"].scalar().filter(|_| self.spec["ref"]["semver"].is_null());
                let remote = RemoteChart::at(self.spec["url"].text(), &reference.unwrap_or_default());
                // A local copy has no digest, so it is found by the tag beside that.
                match tag.and_then(|tag| context.charts.local(context.settings, &remote.name, &tag)) {
                    Some(local) => return Ok(ChartSource::At(local)),
                    None => remote,
                }
            }
            _ => {
                let own_name = Path::new(name).file_name().unwrap_or_default().to_string_lossy();
                return match self.root(name, plan) {
                    Ok(root) => root.below(name).map(ChartSource::At),
                    Err(error) => {
                        context.charts.local(context.settings, &own_name, "").map(ChartSource::At).ok_or(error)
                    }
                };
            }
        };
        match self.object {
            Some(_) => Ok(ChartSource::Remote(RemoteChart { is_plain_http: self.spec["insecure"] == true, ..remote })),
            None => {
                context.charts.local(context.settings, name, version).map(ChartSource::At).ok_or_else(|| self.missing())
            }
        }
    }

    /// The artifact that an ArtifactGenerator copies together from other sources.
    fn generated(&self, plan: &mut Plan) -> Result<Location> {
        const GENERATOR: &str = "ArtifactGenerator";
        let generators = self.view.all(GENERATOR).chain(self.view.context.checkout.written(GENERATOR));
        let makes_it =
            |it: &Value| it["spec"]["artifacts"].items().iter().find(|made| made["name"] == self.name).cloned();
        let found = generators
            .map(|object| (object, object.value()))
            .find_map(|(object, it)| Some((object, makes_it(&it)?, it)));
        let (object, artifact, generator) = found.ok_or_else(|| self.missing())?;
        plan.refers_to.push(object.file().into());
        let mut files = BTreeMap::new();
        for copy in artifact["copy"].items() {
            let (alias, pattern) = copy["from"].text().trim_start_matches('@').split_once('/').unwrap_or_default();
            let reference =
                generator["spec"]["sources"].items().iter().find(|it| it["alias"] == alias && it["kind"] != self.kind);
            let reference = reference
                .ok_or_else(|| Cause::Unsupported.because(format_args!("the source {alias:?} of {GENERATOR}")))?;
            if copy["strategy"].given().is_some_and(|strategy| strategy != "Overwrite") {
                return Err(
                    Cause::Unsupported.because(format_args!("the strategy {} of {GENERATOR}", copy["strategy"]))
                );
            }
            let fixed = fixed_part(pattern);
            let from = Source::new(self.view, object, reference, plan).root(fixed, plan)?.below(fixed)?;
            files.extend(copies(&from, pattern[fixed.len()..].trim_start_matches('/'), copy)?);
        }
        Ok(Location::artifact(files))
    }
}

/// Lists what a copy puts where. As with `cp -r`, a folder goes into its destination, and what a pattern matches goes
/// there by its path from `from`.
fn copies(from: &Location, pattern: &str, copy: &Value) -> Result<Vec<(PathBuf, Location)>> {
    let to = copy["to"].text().trim_start_matches("@artifact").trim_start_matches('/');
    let mut files = match pattern {
        _ if !from.is_folder() && !to.is_empty() && !to.ends_with('/') => vec![(String::new(), from.clone())],
        _ if !from.is_folder() => vec![(from.name(), from.clone())],
        "" => from.files().into_iter().map(|(path, file)| (format!("{}/{path}", from.name()), file)).collect(),
        _ => {
            let wanted = glob(pattern, false)?;
            from.files().into_iter().filter(|(path, _)| wanted.is_match(path)).collect()
        }
    };
    for excluded in copy["exclude"].texts() {
        let excluded = glob(excluded, false)?;
        files.retain(|(path, file)| !excluded.is_match(path) && !excluded.is_match(file.name()));
    }
    Ok(files.into_iter().filter_map(|(path, file)| Some((tidy(&Path::new(to).join(path))?, file))).collect())
}
