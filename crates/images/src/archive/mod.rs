//! Images on disk: what `docker save` writes, and OCI layouts as a tar or a folder.

mod container;

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oci_spec::distribution::Reference;
use serde::Deserialize;

use self::container::Container;
use crate::digest;
use crate::facts::{Image, Platform};
use crate::manifests::{Config, Descriptor, Layer, Manifest, Store, parse, read_document};
use crate::platforms::{self, Depth};

const NAME_ANNOTATIONS: [&str; 2] = ["io.containerd.image.name", "org.opencontainers.image.ref.name"];
const ENDINGS: [&str; 5] = [".tar", ".tar.gz", ".tgz", ".tar.zst", ".oci"];

pub struct Archive {
    pub path: PathBuf,
    container: Container,
    /// The entries of `index.json`.
    indexed: Vec<Descriptor>,
    /// The entries of `manifest.json`.
    saved: Vec<Saved>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Saved {
    config: String,
    repo_tags: Option<Vec<String>>,
    layers: Vec<String>,
}

/// One image of an archive.
#[derive(Clone, Copy)]
pub enum Place {
    Indexed(usize),
    Saved(usize),
}

/// The archive at `path`, or each one in that folder.
pub fn open_all(path: &Path) -> Result<Vec<Archive>> {
    let is_archive = |path: &Path| {
        let has_ending = ENDINGS.iter().any(|ending| path.to_string_lossy().ends_with(ending));
        if path.is_dir() {
            ["oci-layout", "manifest.json"].iter().any(|name| path.join(name).exists())
        } else {
            has_ending
        }
    };
    let mut paths = vec![path.to_owned()];
    if path.is_dir() && !is_archive(path) {
        paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.retain(|path| is_archive(path));
        paths.sort();
        ensure!(!paths.is_empty(), "{} holds no image archive", path.display());
    }
    paths
        .iter()
        .map(|path| Archive::open(path).with_context(|| format!("cannot read the archive {}", path.display())))
        .collect()
}

impl Archive {
    fn open(path: &Path) -> Result<Self> {
        let mut archive =
            Self { path: path.into(), container: Container::open(path)?, indexed: Vec::new(), saved: Vec::new() };
        if let Some(index) = archive.document("index.json")? {
            archive.indexed = parse::<Manifest>(&index, "index.json")?.manifests.unwrap_or_default();
        }
        if let Some(list) = archive.document("manifest.json")? {
            archive.saved = parse(&list, "manifest.json")?;
        }
        ensure!(
            archive.indexed.len() + archive.saved.len() > 0,
            "it lists no image in an index.json or a manifest.json"
        );
        Ok(archive)
    }

    fn document(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.container.read(name)?.map(read_document).transpose()
    }

    /// Finds an image in this archive. An OCI tool may name an image by its tag alone. That counts if
    /// `is_only_with_its_tag` among those wanted.
    pub fn find(&self, wanted: &Reference, is_only_with_its_tag: bool) -> Option<Place> {
        if let Some(digest) = wanted.digest() {
            return self.indexed.iter().position(|entry| entry.digest == digest).map(Place::Indexed);
        }
        let is_it = |name: &String| name.parse::<Reference>().is_ok_and(|name| name.whole() == wanted.whole());
        let is_named = |entry: &Descriptor| match NAME_ANNOTATIONS.iter().find_map(|key| entry.annotations.get(*key)) {
            Some(name) => is_it(name) || (is_only_with_its_tag && self.saved.is_empty() && wanted.tag() == Some(name)),
            None => false,
        };
        let saved = || self.saved.iter().position(|image| image.repo_tags.iter().flatten().any(is_it));
        self.indexed.iter().position(is_named).map(Place::Indexed).or_else(|| saved().map(Place::Saved))
    }

    pub fn image(&self, place: Place) -> Result<Image> {
        let saved = match place {
            Place::Indexed(index) => {
                return platforms::read_image(&self.config(&self.indexed[index].digest)?, self, Depth::Config);
            }
            Place::Saved(index) => &self.saved[index],
        };
        let bytes = self.document(&saved.config)?.with_context(|| format!("it lacks {}", saved.config))?;
        let config: Config = parse(&bytes, "config")?;
        let digests = config.rootfs.diff_ids.clone().unwrap_or_default();
        ensure!(digests.len() == saved.layers.len(), "its config and its manifest.json list different layers");
        let layers =
            digests.into_iter().zip(&saved.layers).map(|(digest, name)| Layer { digest, member: Some(name.clone()) });
        // This form has no manifest, so the image's ID stands for its digest.
        Ok(Image {
            digest: digest::of(&bytes),
            platforms: vec![Platform::new(config, layers.collect())],
            ..Image::default()
        })
    }
}

fn blob_name(digest: &str) -> Result<String> {
    let (algorithm, hex) = digest::parts(digest)?;
    Ok(format!("blobs/{algorithm}/{hex}"))
}

impl Store for Archive {
    fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        let bytes = self.document(&blob_name(digest)?)?;
        bytes.iter().try_for_each(|bytes| digest::verify(bytes, digest))?;
        Ok(bytes)
    }

    fn config(&self, digest: &str) -> Result<Vec<u8>> {
        self.manifest(digest)?.with_context(|| format!("it lacks {digest}"))
    }

    fn layer(&self, layer: &Layer) -> Result<Box<dyn Read>> {
        let name = layer.member.clone().map_or_else(|| blob_name(&layer.digest), Ok)?;
        self.container.read(&name)?.with_context(|| format!("it lacks {name}"))
    }
}
