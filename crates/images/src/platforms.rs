//! Follows an image's index and manifests to the config of each platform.

use anyhow::{Context, Result, ensure};

use crate::facts::{Image, Platform};
use crate::manifests::{Config, Layer, Manifest, Store, parse};

const MAX_MANIFESTS: usize = 256;
const MAX_LAYERS: usize = 1000;
const MAX_INDEX_DEPTH: u32 = 3;

/// Reads the config of each of an image's platforms. `top` is what the image's tag or digest names.
pub fn read_image(top: &[u8], store: &dyn Store) -> Result<Image> {
    let manifest: Manifest = parse(top, "manifest")?;
    let mut image = Image { digest: crate::digest::of(top), indexed: manifest.manifests.is_some(), ..Image::default() };
    let mut budget = MAX_MANIFESTS;
    add_platforms(manifest, None, store, MAX_INDEX_DEPTH, &mut budget, &mut image.platforms)?;
    ensure!(!image.platforms.is_empty(), "it holds no container image");
    Ok(image)
}

fn add_platforms(
    manifest: Manifest,
    listed_as: Option<&Config>,
    store: &dyn Store,
    depth: u32,
    budget: &mut usize,
    platforms: &mut Vec<Platform>,
) -> Result<()> {
    let Some(entries) = &manifest.manifests else {
        platforms.extend(read_platform(manifest, listed_as, store)?);
        return Ok(());
    };
    ensure!(depth > 0, "its indexes are nested more than {MAX_INDEX_DEPTH} deep");
    *budget =
        budget.checked_sub(entries.len()).with_context(|| format!("it lists more than {MAX_MANIFESTS} manifests"))?;
    // Attestations are listed with the system `unknown`.
    for entry in entries.iter().filter(|entry| entry.platform.as_ref().is_none_or(|platform| platform.os != "unknown"))
    {
        if let Some(bytes) = store.manifest(&entry.digest)? {
            add_platforms(parse(&bytes, "manifest")?, entry.platform.as_ref(), store, depth - 1, budget, platforms)?;
        }
    }
    Ok(())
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
