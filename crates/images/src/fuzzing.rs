//! The private readers on bytes in memory, for tests and the targets in tests/fuzz.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::files::Bases;
pub use crate::manifests::without_secrets;
use crate::manifests::{Layer, Store};
use crate::platforms::Depth;
use crate::{Files, Image, archive, digest};

/// A store of blobs in memory, each with its digest.
pub(crate) struct Blobs(pub Vec<(String, Vec<u8>)>);

impl Blobs {
    pub fn of(blobs: &[Vec<u8>]) -> Self {
        Self(blobs.iter().map(|blob| (digest::of(blob), blob.clone())).collect())
    }

    pub fn files(&self) -> Result<Files> {
        let layers = self.0.iter().map(|(digest, _)| Layer { digest: digest.clone(), member: None });
        Bases::default().read(&Vec::from_iter(layers), self)
    }
}

impl Store for Blobs {
    fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.iter().find(|(own, _)| own == digest).map(|(_, blob)| blob.clone()))
    }

    fn config(&self, digest: &str) -> Result<Vec<u8>> {
        self.manifest(digest)?.context("no such blob")
    }

    fn layer(&self, layer: &Layer) -> Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.config(&layer.digest)?)))
    }
}

/// The files that these layers leave.
pub fn files_of(layers: &[Vec<u8>]) -> Result<Files> {
    Blobs::of(layers).files()
}

/// A lone image with this config.
pub fn image_of(config: &[u8]) -> Result<Image> {
    let manifest =
        json!({"config": {"mediaType": "application/vnd.oci.image.config.v1+json", "digest": digest::of(config)}});
    let image =
        crate::platforms::read_image(manifest.to_string().as_bytes(), &Blobs::of(&[config.into()]), Depth::Config)?;
    Ok(Image { digest: String::new(), ..image })
}

/// The facts and files of the image `name` in an archive.
pub fn read_archive(path: &Path, name: &str) -> Result<Value> {
    let archive = archive::open_all(path)?.remove(0);
    let image = archive.image(archive.find(&name.parse()?, true).context("no such image")?)?;
    let files = image.platforms.iter().map(|platform| Bases::default().read(&platform.layers, &archive));
    Ok(json!([image, files.collect::<Result<Vec<_>>>()?]))
}
