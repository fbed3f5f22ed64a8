//! Finds each image in an archive, or else in its registry.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use oci_spec::distribution::Reference;

use crate::archive::{self, Archive, Place};
use crate::cache::Cache;
use crate::digest;
use crate::facts::{Image, Platform};
use crate::files::{Bases, Files};
use crate::platforms;
use crate::registry::{Mirror, Registries};

/// Where images are looked for.
#[derive(Default)]
pub struct Settings {
    /// Archives, or folders of them.
    pub archives: Vec<PathBuf>,
    /// Whether no connection may be opened.
    pub is_offline: bool,
    /// Registries that stand in for others.
    pub mirrors: Vec<Mirror>,
    /// PEM files of certificate authorities, beside the system's.
    pub authorities: Vec<PathBuf>,
    /// A folder for what has been downloaded.
    pub cache: Option<PathBuf>,
}

/// Reads images. Many threads may share one.
pub struct Reader {
    archives: Vec<Archive>,
    registries: Registries,
    cache: Cache,
    bases: Bases,
    /// How many of the wanted images have each tag.
    tags: HashMap<Option<String>, usize>,
}

impl Reader {
    /// Opens the archives and sets up the registries. `wanted` names every image that will be asked for.
    pub fn new<'a>(settings: Settings, wanted: impl Iterator<Item = &'a String>) -> Result<Self> {
        let archives: Vec<Vec<Archive>> =
            settings.archives.iter().map(|path| archive::open_all(path)).collect::<Result<_>>()?;
        let mut tags = HashMap::new();
        for image in wanted.filter_map(|name| name.parse::<Reference>().ok()) {
            *tags.entry(image.tag().map(String::from)).or_default() += 1;
        }
        Ok(Self {
            archives: archives.into_iter().flatten().collect(),
            registries: Registries::new(settings.mirrors, settings.authorities, settings.is_offline)?,
            cache: Cache(settings.cache),
            bases: Bases::default(),
            tags,
        })
    }

    fn in_archive(&self, image: &Reference) -> Option<(&Archive, Place)> {
        let is_alone = self.tags.get(&image.tag().map(String::from)) == Some(&1);
        let find = |by_tag| self.archives.iter().find_map(|archive| Some((archive, archive.find(image, by_tag)?)));
        find(false).or_else(|| find(is_alone))
    }

    /// Reads an image without its layers. Of an index in a registry, the platforms are only listed.
    pub fn image(&self, name: &str) -> Result<Image> {
        let reference = name.parse()?;
        match self.in_archive(&reference) {
            Some((archive, place)) => archive.image(place).with_context(|| format!("in {}", archive.path.display())),
            None => self.registries.repository(&reference, &self.cache).image(),
        }
    }

    /// Reads a platform of the image `name` that is only listed. `None` if there is no more to read of it.
    pub fn platform(&self, name: &str, listed: &Platform) -> Result<Option<Platform>> {
        let reference = name.parse()?;
        let entry = listed.unread.as_ref().filter(|_| self.in_archive(&reference).is_none());
        entry
            .map(|entry| platforms::read_listed(entry, &self.registries.repository(&reference, &self.cache)))
            .transpose()
    }

    /// Names the platforms whose [`files`](Self::files) are next, so that the layers which they share are read once.
    pub fn expect<'a>(&mut self, platforms: impl Iterator<Item = &'a Platform>) {
        self.bases = Bases::of(platforms.map(|platform| platform.layers.as_slice()));
    }

    /// Streams the layers of one of the platforms of the image `name`.
    pub fn files(&self, name: &str, platform: &Platform) -> Result<Files> {
        let reference = name.parse()?;
        if let Some((archive, _)) = self.in_archive(&reference) {
            return self
                .bases
                .read(&platform.layers, archive)
                .with_context(|| format!("in {}", archive.path.display()));
        }
        // Another podfate may keep other things of a file.
        let layers: Vec<&str> = platform.layers.iter().map(|layer| layer.digest.as_str()).collect();
        let key = digest::of(format!("{} {layers:?}", env!("CARGO_PKG_VERSION")).as_bytes());
        if let Some(files) = self.cache.open("files", &key).and_then(|file| serde_json::from_reader(file).ok()) {
            return Ok(files);
        }
        let files = self.bases.read(&platform.layers, &self.registries.repository(&reference, &self.cache))?;
        self.cache.save("files", &key, |file| Ok(serde_json::to_writer(file, &files)?));
        Ok(files)
    }
}
