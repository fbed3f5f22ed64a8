//! The files of one platform's layers, as a table of names. No file's content is kept.

mod compression;
mod entry;
mod header;
mod layer;
mod table;

use anyhow::{Context, Result};

pub use self::compression::decompress;
pub use self::entry::Entry;
pub use self::table::Files;
use crate::digest::Verifier;
use crate::manifests::{Layer, Store};

impl Files {
    pub(crate) fn read(layers: &[Layer], store: &dyn Store) -> Result<Self> {
        let (mut files, mut budget) = (Self::default(), layer::Budget::default());
        for (layer, number) in layers.iter().zip(0..) {
            let mut apply = || -> Result<()> {
                let stored = store.layer(layer)?;
                if layer.member.is_some() {
                    let mut unpacked = Verifier::new(decompress(stored)?, &layer.digest)?;
                    layer::apply(&mut files, &mut unpacked, number, &mut budget)?;
                    return unpacked.finish();
                }
                let mut stored = Verifier::new(stored, &layer.digest)?;
                layer::apply(&mut files, &mut decompress(&mut stored)?, number, &mut budget)?;
                stored.finish()
            };
            apply().with_context(|| format!("layer {} of {}", number + 1, layers.len()))?;
        }
        Ok(files)
    }
}

#[cfg(test)]
mod tests;
