//! Gathers ImageFacts. The policy says which images and which of their paths, and this fetches them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use clap::ValueHint;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use podfate_host::Fleet;
use podfate_images::{Files, Image, Mirror, Reader, Settings};
use podfate_report::diagnostic;
use podfate_report::escape::visible;
use podfate_repository::Applied;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::ask_about;
use crate::{output, parallel};

pub const OPERATION: &str = "images";
const IMAGES_AT_ONCE: usize = 8;
/// Each holds its table of files in memory.
const UNPACKED_AT_ONCE: usize = 3;
/// A round follows one more step: a command, its interpreter, that one's loader.
const MAX_ROUNDS: usize = 16;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading images")]
pub struct SourceArgs {
    /// An archive of `docker save` or an OCI tool, or a folder of them, to read before any registry; may be repeated
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    archive: Vec<PathBuf>,

    /// Never open a connection
    #[arg(long, conflicts_with = "fetch")]
    offline: bool,

    /// Read a registry's images from another, as in docker.io=harbor.example.com/hub; may be repeated
    #[arg(long, value_name = "REGISTRY=HOST[/PREFIX]")]
    mirror: Vec<Mirror>,

    /// Also trust this certificate authority, in PEM; may be repeated
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    registry_ca: Vec<PathBuf>,
}

/// What the policy wants to know of one object's images.
#[derive(Deserialize)]
struct Wanted {
    images: Vec<String>,
    paths: Vec<WantedPath>,
}

#[derive(Deserialize)]
struct WantedPath {
    image: String,
    platform: usize,
    path: String,
}

pub struct Gathered {
    images: BTreeMap<String, Image>,
    /// Whether some image could not be read. Each has been named on stderr.
    pub has_gaps: bool,
}

/// Loads the cluster with these further objects.
pub type Load<'a> = &'a dyn Fn(&[Value]) -> anyhow::Result<Fleet>;

impl SourceArgs {
    pub fn is_given(&self) -> bool {
        !(self.archive.is_empty() && self.mirror.is_empty() && self.registry_ca.is_empty())
    }

    pub fn gather(&self, objects: &[&Applied], with_files: bool, load: Load) -> anyhow::Result<Gathered> {
        let fleet = load(&[])?;
        // An object that cannot be read is reported by whoever judges it.
        let named = objects
            .iter()
            .copied()
            .filter_map(|object| Some((object, ask_about::<Wanted>(&fleet, OPERATION, object).ok()?.images)));
        let (workloads, names): (Vec<&Applied>, Vec<_>) = named.filter(|(_, images)| !images.is_empty()).unzip();
        let names: BTreeSet<String> = names.into_iter().flatten().collect();
        let settings = Settings {
            archives: self.archive.clone(),
            is_offline: self.offline,
            mirrors: self.mirror.clone(),
            authorities: self.registry_ca.clone(),
            cache: podfate_host::cache_folder().map(|folder| folder.join("images")),
        };
        let reader = Reader::new(settings, names.iter())?;
        let mut gathered = Gathered { images: BTreeMap::new(), has_gaps: false };
        for (name, image) in with_progress("Reading images", &names, IMAGES_AT_ONCE, |name| (name, reader.image(name)))?
        {
            if let Some(image) = gathered.or_report(name, image) {
                gathered.images.insert(name.clone(), image);
            }
        }
        if with_files {
            gathered.add_files(&reader, workloads, load)?;
        }
        Ok(gathered)
    }
}

impl Gathered {
    /// In the order of their names.
    pub fn objects(&self) -> Vec<Value> {
        let object = |(name, spec)| json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ImageFacts", "metadata": {"name": name}, "spec": spec});
        self.images.iter().map(object).collect()
    }

    fn or_report<T>(&mut self, name: &str, result: anyhow::Result<T>) -> Option<T> {
        self.has_gaps |= result.is_err();
        let report = |error| {
            output::diagnostics(|out| {
                diagnostic::error(out, &visible(&format!("cannot read the image {name}: {error:#}")))
            })
        };
        result.map_err(report).ok()
    }

    fn add_files(&mut self, reader: &Reader, mut workloads: Vec<&Applied>, load: Load) -> anyhow::Result<()> {
        let mut tables: BTreeMap<(String, usize), Option<Files>> = BTreeMap::new();
        for _ in 0..MAX_ROUNDS {
            let (fleet, mut paths) = (load(&self.objects())?, Vec::new());
            workloads.retain(|object| {
                let (before, wanted) = (paths.len(), ask_about::<Wanted>(&fleet, OPERATION, object));
                paths.extend(wanted.into_iter().flat_map(|wanted| wanted.paths));
                paths.len() > before
            });
            // Facts that the user gave stay as they are.
            paths.retain(|wanted| {
                self.images.get(&wanted.image).is_some_and(|image| wanted.platform < image.platforms.len())
            });
            let unread: BTreeSet<_> = paths
                .iter()
                .map(|it| (it.image.clone(), it.platform))
                .filter(|key| !tables.contains_key(key))
                .collect();
            let read =
                |key: &(String, usize)| (key.clone(), reader.files(&key.0, &self.images[&key.0].platforms[key.1]));
            for (key, files) in with_progress("Reading layers", &unread, UNPACKED_AT_ONCE, read)? {
                tables.insert(key.clone(), self.or_report(&key.0, files));
            }
            let mut has_news = false;
            for WantedPath { image, platform, path } in paths {
                if let (Some(facts), Some(files)) = (self.images.get_mut(&image), &tables[&(image, platform)]) {
                    has_news |= files.describe(&path, &mut facts.platforms[platform]);
                }
            }
            if !has_news {
                break;
            }
        }
        Ok(())
    }
}

/// The bar is drawn on stderr, and only on a terminal.
fn with_progress<'a, I: Sync, T: Send>(
    title: &'static str,
    items: &'a BTreeSet<I>,
    threads: usize,
    read: impl Fn(&'a I) -> T + Sync,
) -> anyhow::Result<Vec<T>> {
    let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len}, {elapsed}")?;
    let bar = ProgressBar::new(items.len() as u64)
        .with_style(style)
        .with_message(title)
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    let counted = |item| {
        let result = read(item);
        bar.inc(1);
        result
    };
    Ok(parallel::map(items, threads.min(items.len()), counted).collect())
}
