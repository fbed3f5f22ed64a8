//! The files of one platform's layers, as a table of names. No file's content is kept.

mod bases;
mod compression;
mod entry;
mod header;
mod layer;
mod table;

use anyhow::{Context, Result};

pub(crate) use self::bases::Bases;
pub use self::compression::decompress;
pub use self::entry::Entry;
pub use self::table::Files;
use crate::digest::Verifier;
use crate::manifests::{Layer, Store};

/// The files of an image's first layers.
#[derive(Clone, Default)]
struct Stack {
    files: Files,
    budget: layer::Budget,
    height: usize,
}

impl Stack {
    /// Lays the image's further `layers` on top, up to this `height`.
    fn raise(&mut self, layers: &[Layer], height: usize, store: &dyn Store) -> Result<()> {
        for (layer, number) in layers.iter().zip(0..).take(height).skip(self.height) {
            self.apply(layer, number, store).with_context(|| format!("layer {} of {}", number + 1, layers.len()))?;
        }
        self.height = height;
        Ok(())
    }

    fn apply(&mut self, layer: &Layer, number: u16, store: &dyn Store) -> Result<()> {
        let stored = store.layer(layer)?;
        if layer.member.is_some() {
            let mut unpacked = Verifier::new(decompress(stored)?, &layer.digest)?;
            layer::apply(&mut self.files, &mut unpacked, number, &mut self.budget)?;
            return unpacked.finish();
        }
        let mut stored = Verifier::new(stored, &layer.digest)?;
        layer::apply(&mut self.files, &mut decompress(&mut stored)?, number, &mut self.budget)?;
        stored.finish()
    }
}

#[cfg(test)]
mod tests;
