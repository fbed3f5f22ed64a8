//! Registries and archives as the source of what the policy needs to know of images.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use clap::ValueHint;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use podfate_api::{Json, Need, PathNeed, Supplied, Wanted};
use podfate_images::{Files, Image, Mirror, Reader, Settings};
use podfate_report::diagnostic;
use podfate_report::escape::visible;
use podfate_run::{Error, Source, Supply};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::output;

const IMAGES_AT_ONCE: usize = 8;
/// Each holds its table of files in memory.
const UNPACKED_AT_ONCE: usize = 3;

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

impl SourceArgs {
    pub fn is_given(&self) -> bool {
        !(self.archive.is_empty() && self.mirror.is_empty() && self.registry_ca.is_empty())
    }

    fn settings(&self) -> Settings {
        Settings {
            archives: self.archive.clone(),
            is_offline: self.offline,
            mirrors: self.mirror.clone(),
            authorities: self.registry_ca.clone(),
            cache: podfate_host::cache_folder().map(|folder| folder.join("images")),
        }
    }
}

/// An image's name, and an index into its platforms.
type Key = (String, usize);

/// Reads each image and each table of files once, however often the policy asks.
pub struct ImageSource<'a> {
    args: &'a SourceArgs,
    /// Opened for the first needs, which name every image.
    reader: Option<Reader>,
    images: BTreeMap<String, Image>,
    /// The listed platforms that have been asked for.
    tried: BTreeSet<Key>,
    /// `None` if the layers could not be read.
    tables: BTreeMap<Key, Option<Files>>,
    /// Whether some image could not be read. Each has been named on stderr.
    pub has_gaps: bool,
}

impl Source for ImageSource<'_> {
    fn fetch(&mut self, needs: Vec<Wanted>, supply: Supply) -> Result<(), Error> {
        let changed = match self.reader.take() {
            None => self.read_images(&needs),
            Some(reader) => self.read_more(reader, &needs),
        };
        let mut changed = changed.map_err(|error| Error::Source(error.into()))?;
        for Wanted { need, tag } in needs {
            if let Need::Image(wanted) = &need
                && changed.remove(&wanted.image)
            {
                let objects = vec![Json::from(&facts(&wanted.image, &self.images[&wanted.image]))];
                supply(&need, Supplied { tag, objects, ..Supplied::default() })?;
            }
        }
        Ok(())
    }
}

impl<'a> ImageSource<'a> {
    pub fn new(args: &'a SourceArgs) -> Self {
        Self {
            args,
            reader: None,
            images: BTreeMap::new(),
            tried: BTreeSet::new(),
            tables: BTreeMap::new(),
            has_gaps: false,
        }
    }

    /// The ImageFacts so far, in the order of their names.
    pub fn objects(&self) -> Vec<Value> {
        self.images.iter().map(|(name, image)| facts(name, image)).collect()
    }

    /// Gives the names of the images that could be read.
    fn read_images(&mut self, needs: &[Wanted]) -> anyhow::Result<BTreeSet<String>> {
        let name = |wanted: &Wanted| if let Need::Image(need) = &wanted.need { Some(need.image.clone()) } else { None };
        let names: BTreeSet<String> = needs.iter().filter_map(name).collect();
        let reader = Reader::new(self.args.settings(), names.iter())?;
        for (name, image) in with_progress("Reading images", &names, IMAGES_AT_ONCE, |name| (name, reader.image(name)))?
        {
            let image = self.or_report(name, image);
            self.images.extend(image.map(|image| (name.clone(), image)));
        }
        self.reader = Some(reader);
        Ok(self.images.keys().cloned().collect())
    }

    /// Gives the names of the images of which more is now known. Facts that the user gave stay as they are.
    fn read_more(&mut self, mut reader: Reader, needs: &[Wanted]) -> anyhow::Result<BTreeSet<String>> {
        let mut changed = self.read_platforms(&reader, needs)?;
        changed.append(&mut self.read_paths(&mut reader, needs)?);
        self.reader = Some(reader);
        Ok(changed)
    }

    fn read_platforms(&mut self, reader: &Reader, needs: &[Wanted]) -> anyhow::Result<BTreeSet<String>> {
        let images = needs.iter().filter_map(|it| if let Need::Image(need) = &it.need { Some(need) } else { None });
        let mut keys = BTreeSet::from_iter(
            images.flat_map(|need| need.platforms.iter().map(|index| (need.image.clone(), *index))),
        );
        let is_listed = |(name, index): &Key| self.images.get(name).is_some_and(|image| *index < image.platforms.len());
        keys.retain(|key| is_listed(key) && !self.tried.contains(key));
        self.tried.extend(keys.iter().cloned());
        let read = |key: &Key| (key.clone(), reader.platform(&key.0, &self.images[&key.0].platforms[key.1]));
        let mut changed = BTreeSet::new();
        for ((name, index), platform) in with_progress("Reading platforms", &keys, IMAGES_AT_ONCE, read)? {
            if let (Some(Some(platform)), Some(image)) = (self.or_report(&name, platform), self.images.get_mut(&name)) {
                image.platforms[index] = platform;
                changed.insert(name);
            }
        }
        Ok(changed)
    }

    fn read_paths(&mut self, reader: &mut Reader, needs: &[Wanted]) -> anyhow::Result<BTreeSet<String>> {
        let is_ours =
            |it: &&PathNeed| self.images.get(&it.image).is_some_and(|image| it.platform < image.platforms.len());
        let paths = needs.iter().filter_map(|it| if let Need::Path(need) = &it.need { Some(need) } else { None });
        let paths: Vec<&PathNeed> = paths.filter(is_ours).collect();
        let keys = paths.iter().map(|need| (need.image.clone(), need.platform));
        let unread: BTreeSet<_> = keys.filter(|key| !self.tables.contains_key(key)).collect();
        reader.expect(unread.iter().map(|(image, platform)| &self.images[image].platforms[*platform]));
        let read = |key: &Key| (key.clone(), reader.files(&key.0, &self.images[&key.0].platforms[key.1]));
        for (key, files) in with_progress("Reading layers", &unread, UNPACKED_AT_ONCE, read)? {
            let files = self.or_report(&key.0, files);
            self.tables.insert(key, files);
        }
        let mut changed = BTreeSet::new();
        for PathNeed { image, platform, path } in paths {
            if let (Some(facts), Some(files)) = (self.images.get_mut(image), &self.tables[&(image.clone(), *platform)])
                && files.describe(path, &mut facts.platforms[*platform])
            {
                changed.insert(image.clone());
            }
        }
        Ok(changed)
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
}

fn facts(name: &str, image: &Image) -> Value {
    json!({"apiVersion": "podfate.dev/v1alpha1", "kind": "ImageFacts", "metadata": {"name": name}, "spec": image})
}

/// Reads the items on this many threads, under a bar that is drawn on stderr and only on a terminal.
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
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(items.len()).max(1)).build()?;
    Ok(pool.install(|| Vec::from_iter(items).into_par_iter().with_max_len(1).map(counted).collect()))
}
