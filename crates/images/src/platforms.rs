//! Follows an image's index and manifests to the config of each platform.

use anyhow::{Context, Result, ensure};

use crate::facts::{Image, Platform};
use crate::manifests::{Config, Descriptor, Layer, Manifest, Store, parse};

const MAX_MANIFESTS: usize = 256;
const MAX_LAYERS: usize = 1000;
const MAX_INDEX_DEPTH: u32 = 3;

/// How far the platforms that an index names are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// Only the index's own entry. Registries count each manifest that is fetched.
    List,
    Config,
}

/// Reads an image's platforms. `top` is what the image's tag or digest names.
pub fn read_image(top: &[u8], store: &dyn Store, depth: Depth) -> Result<Image> {
    let manifest: Manifest = parse(top, "manifest")?;
    let (digest, indexed) = (crate::digest::of(top), manifest.manifests.is_some());
    let mut walk = Walk { store, depth, budget: MAX_MANIFESTS, platforms: Vec::new() };
    walk.add(manifest, None, MAX_INDEX_DEPTH)?;
    ensure!(!walk.platforms.is_empty(), "it holds no container image");
    Ok(Image { digest, indexed, platforms: walk.platforms, ..Image::default() })
}

/// Reads a platform that is only listed so far.
pub fn read_listed(entry: &Descriptor, store: &dyn Store) -> Result<Platform> {
    let bytes = store.manifest(&entry.digest)?.with_context(|| format!("{} is listed and not there", entry.digest))?;
    read_platform(parse(&bytes, "manifest")?, entry.platform.as_ref(), store)?.context("it is no container image")
}

struct Walk<'a> {
    store: &'a dyn Store,
    depth: Depth,
    /// How many more manifests may be listed.
    budget: usize,
    platforms: Vec<Platform>,
}

impl Walk<'_> {
    fn add(&mut self, manifest: Manifest, listed_as: Option<&Config>, levels: u32) -> Result<()> {
        let Some(entries) = &manifest.manifests else {
            self.platforms.extend(read_platform(manifest, listed_as, self.store)?);
            return Ok(());
        };
        ensure!(levels > 0, "its indexes are nested more than {MAX_INDEX_DEPTH} deep");
        let left = self.budget.checked_sub(entries.len());
        self.budget = left.with_context(|| format!("it lists more than {MAX_MANIFESTS} manifests"))?;
        // Attestations are listed with the system `unknown`.
        for entry in entries.iter().filter(|entry| entry.platform.as_ref().is_none_or(|it| it.os != "unknown")) {
            let is_index = entry.media_type.contains(".index.") || entry.media_type.contains(".list.");
            let can_wait = self.depth == Depth::List && entry.platform.is_some() && !is_index;
            // An archive may keep a whole index and the parts of one platform.
            match if can_wait { None } else { self.store.manifest(&entry.digest)? } {
                Some(bytes) => self.add(parse(&bytes, "manifest")?, entry.platform.as_ref(), levels - 1)?,
                None => self.platforms.extend(entry.platform.as_ref().map(|it| Platform::listed(entry, it))),
            }
        }
        Ok(())
    }
}

/// Reads one platform's config. `None` for an artifact, such as a signature or a chart.
fn read_platform(manifest: Manifest, listed_as: Option<&Config>, store: &dyn Store) -> Result<Option<Platform>> {
    let descriptor = manifest.config.context("its manifest has no config; Docker's schema 1 is not read")?;
    if !descriptor.media_type.contains(".image.") {
        return Ok(None);
    }
    ensure!(manifest.layers.len() <= MAX_LAYERS, "it has more than {MAX_LAYERS} layers");
    let mut config: Config = parse(&store.config(&descriptor.digest)?, "config")?;
    // A runtime picks by what the index says.
    if let Some(listed) = listed_as {
        config = Config { config: config.config, ..listed.clone() };
    }
    let layers = manifest.layers.into_iter().map(|layer| Layer { digest: layer.digest, member: None }).collect();
    Ok(Some(Platform::new(config, layers)))
}
