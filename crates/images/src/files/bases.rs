//! The first layers that several images have in common, read once for them all.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use super::{Files, Stack};
use crate::manifests::{Layer, Store};

/// By their layers' digests: how many images begin with them, and their files once some image has read them.
#[derive(Default)]
pub struct Bases(HashMap<Vec<String>, (usize, Mutex<Option<Stack>>)>);

fn key(layers: &[Layer]) -> Vec<String> {
    layers.iter().map(|layer| layer.digest.clone()).collect()
}

impl Bases {
    pub fn of<'a>(images: impl Iterator<Item = &'a [Layer]>) -> Self {
        /// An image may list thousands of layers, and each height has a key as long.
        const HIGHEST: usize = 64;
        let mut bases = Self::default();
        for layers in images {
            (1..=layers.len().min(HIGHEST))
                .for_each(|height| bases.0.entry(key(&layers[..height])).or_default().0 += 1);
        }
        bases.0.retain(|_, (users, _)| *users > 1);
        bases
    }

    pub fn read(&self, layers: &[Layer], store: &dyn Store) -> Result<Files> {
        let mut stack = self.stack(layers, layers.len(), 1, store)?;
        stack.raise(layers, layers.len(), store)?;
        Ok(stack.files)
    }

    /// The highest base within the first `most` layers that more images have than `users`.
    fn stack(&self, layers: &[Layer], most: usize, users: usize, store: &dyn Store) -> Result<Stack> {
        let shared = (1..=most).map_while(|height| Some((height, self.0.get(&key(&layers[..height]))?)));
        let Some((height, (users, kept))) = shared.take_while(|(_, (its, _))| *its > users).last() else {
            return Ok(Stack::default());
        };
        // After a failure the next image tries its own registry.
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.is_none() {
            let mut stack = self.stack(layers, height, *users, store)?;
            stack.raise(layers, height, store)?;
            *kept = Some(stack);
        }
        Ok(kept.clone().unwrap_or_default())
    }
}
