//! A chart with its dependencies, from wherever each lies.

use std::sync::Arc;

use ignore::gitignore::GitignoreBuilder;
use serde_json::Value;

use super::archive;
use super::metadata::{about, document, version_in};
use crate::Context;
use crate::file::{File, Files, Hasher};
use crate::json::Lenient;
use crate::remote::RemoteChart;
use crate::tree::{CHART, Location};
use crate::unjudged::{Cause, Result};

#[derive(Clone)]
pub enum ChartSource {
    /// A folder or an archive.
    At(Location),
    Remote(RemoteChart),
}

pub struct Chart {
    /// Its name in reports.
    pub title: String,
    pub content: Content,
    pub digest: ring::digest::Digest,
}

pub enum Content {
    Archive(Arc<File>),
    Folder {
        files: Files,
        /// The dependencies that its `charts` folder lacks, each with the names that the chart knows it by.
        dependencies: Vec<(Vec<String>, Arc<Chart>)>,
    },
}

impl Chart {
    pub fn load(context: &Context, source: &ChartSource) -> Result<Arc<Self>> {
        Self::load_within(context, source, &[])
    }

    /// Loads a chart with its dependencies. `parents` are the charts that depend on it.
    fn load_within(context: &Context, source: &ChartSource, parents: &[&Location]) -> Result<Arc<Self>> {
        let location = match source {
            ChartSource::At(location) => location.clone(),
            ChartSource::Remote(remote) => {
                match context.charts.all_local(context.settings).find(&remote.name, &remote.version) {
                    Ok(location) => location,
                    Err(other_versions) => {
                        let archive = context.remote_chart(remote).map_err(|mut error| {
                            error.detail.extend(other_versions.map(|it| format!(" (--charts has {it})")));
                            error
                        })?;
                        return Ok(Self::packed(remote.title(), archive));
                    }
                }
            }
        };
        if !location.is_folder() {
            return Ok(Self::packed(location.shown(), location.file()?));
        }
        if parents.iter().any(|parent| parent.real() == location.real()) {
            return Err(Cause::Broken.because(format_args!("the chart {} depends on itself", location.id())));
        }
        let files = context.charts.files.get(location.real(), || files_of(&location))?;
        let (parents, mut dependencies) = ([parents, &[&location]].concat(), Vec::<(Vec<String>, _)>::new());
        for wanted in missing_dependencies(&location) {
            let names = [&wanted["name"], &wanted["alias"]].map(|name| name.text().to_owned());
            match dependencies.iter_mut().find(|(known, _)| known[0] == names[0]) {
                Some((known, _)) => known.extend(names),
                None => dependencies
                    .push((names.into(), Self::load_within(context, &source_of(&location, &wanted)?, &parents)?)),
            }
        }
        let digest =
            Hasher::new().add_files(&files).add_all(dependencies.iter().map(|(_, chart)| chart.digest)).finish();
        Ok(Arc::new(Self { title: location.shown(), content: Content::Folder { files, dependencies }, digest }))
    }

    fn packed(title: String, archive: Arc<File>) -> Arc<Self> {
        Arc::new(Self {
            title,
            digest: Hasher::new().add(archive.digest()).finish(),
            content: Content::Archive(archive),
        })
    }

    /// Every file that Helm would load, with dependencies in place and archives unpacked.
    pub fn unpacked(&self) -> Result<Files> {
        let (files, dependencies) = match &self.content {
            Content::Archive(packed) => return archive::unpack_within(archive::unpack(packed)?),
            Content::Folder { files, dependencies } => (files, dependencies),
        };
        let mut all = archive::unpack_within(files.clone())?;
        for (index, (_, dependency)) in dependencies.iter().enumerate() {
            all.0.extend(
                dependency
                    .unpacked()?
                    .0
                    .into_iter()
                    .map(|(path, it)| (format!("charts/dependency-{index}/{path}"), it)),
            );
        }
        Ok(all)
    }

    pub fn file(&self, path: &str) -> Result<Arc<File>> {
        let absent = || Cause::Broken.because(format_args!("the chart {} has no {path}", self.title));
        self.unpacked()?.0.remove(path.trim_start_matches("./")).ok_or_else(absent)
    }

    /// A file of the user's own, by its path as in Helm's `# Source:` comments, less the chart's name.
    pub fn own_file(&self, path: &str) -> Option<Arc<File>> {
        let Content::Folder { files, dependencies } = &self.content else { return None };
        let in_dependency = || {
            let (name, rest) = path.strip_prefix("charts/")?.split_once('/')?;
            dependencies.iter().find(|(names, _)| names.iter().any(|it| it == name))?.1.own_file(rest)
        };
        files.0.get(path).filter(|file| file.is_own).cloned().or_else(in_dependency)
    }

    /// Its named templates, and its dependencies'.
    pub fn own_helpers(&self) -> Vec<Arc<File>> {
        let Content::Folder { files, dependencies } = &self.content else { return Vec::new() };
        let helpers =
            files.0.iter().filter(|(path, file)| file.is_own && path.contains("templates/") && path.contains("/_"));
        helpers.map(|(_, file)| file.clone()).chain(dependencies.iter().flat_map(|(_, it)| it.own_helpers())).collect()
    }
}

/// The chart's folder, and those of its `file://` dependencies at any depth.
pub fn folders(chart: &Location) -> Vec<Location> {
    let (mut folders, mut next) = (vec![chart.clone()], 0);
    while let Some(folder) = folders.get(next).cloned() {
        for wanted in missing_dependencies(&folder) {
            if let Ok(ChartSource::At(found)) = source_of(&folder, &wanted)
                && folders.iter().all(|known| known.real() != found.real())
            {
                folders.push(found);
            }
        }
        next += 1;
    }
    folders
}

pub fn files_of(chart: &Location) -> Result<Files> {
    chart.join(CHART)?;
    let mut ignored = GitignoreBuilder::new("");
    if let Some(file) = chart.child(".helmignore") {
        file.file()?.text().lines().for_each(|line| drop(ignored.add_line(None, line)));
    }
    let ignored = ignored.build().map_err(|error| Cause::Broken.because(error))?;
    let mut files = Files::default();
    for (path, entry) in chart.descendants(&|path, _| !ignored.matched(path, true).is_ignore()) {
        match entry {
            _ if ignored.matched(&path, false).is_ignore() && path != CHART => {}
            Ok(entry) if entry.is_folder() => {}
            Err(dangling) if dangling.cause == Cause::Broken => {}
            entry => files.add(path, entry?.file()?),
        }
    }
    Ok(files)
}

/// The dependencies that `helm dependency build` would have to bring, at their locked versions.
fn missing_dependencies(chart: &Location) -> Vec<Value> {
    let listed = |names: [&str; 2]| {
        names.iter().flat_map(|name| document(chart, name)["dependencies"].items().to_vec()).collect()
    };
    let (mut wanted, locked): (Vec<Value>, Vec<Value>) =
        (listed([CHART, "requirements.yaml"]), listed(["Chart.lock", "requirements.lock"]));
    let vendored = chart.join("charts").map(|folder| folder.entries()).unwrap_or_default();
    wanted.retain(|it| {
        let name = it["name"].text();
        let is_it = |(file, entry): &(String, Result<Location>)| match entry {
            Ok(folder) if folder.is_folder() => about(folder)["name"] == name,
            _ => version_in(file, name).is_some(),
        };
        !vendored.iter().any(is_it)
    });
    for it in &mut wanted {
        let of_lock =
            locked.iter().filter(|lock| lock["name"] == it["name"]).map(|lock| (lock["version"].text(), lock));
        if let Some(lock) = super::versions::highest(&it["version"].scalar().unwrap_or_default(), of_lock) {
            it["version"] = lock["version"].clone();
        }
    }
    wanted
}

fn source_of(chart: &Location, dependency: &Value) -> Result<ChartSource> {
    let (name, repository) = (dependency["name"].text(), dependency["repository"].text());
    if let Some(path) = repository.strip_prefix("file://") {
        return chart.join(path).map(ChartSource::At);
    }
    let repository = repository.trim_start_matches('@').trim_start_matches("alias:");
    Ok(ChartSource::Remote(RemoteChart::new(repository, name, &dependency["version"].scalar().unwrap_or_default())))
}
