//! The output of one `kustomize build`.

use std::sync::Arc;

use podfate_manifests::Input;

use crate::trace::kustomize::Layers;

/// What kustomize printed, and where its values came from.
pub struct Built {
    pub yaml: Vec<u8>,
    pub(super) folder: String,
    pub(super) layers: Arc<Layers>,
}

impl Built {
    pub fn read(self) -> Input {
        let mut input = podfate_manifests::read_bytes(&format!("{} (rendered)", self.folder), self.yaml);
        input.objects.iter_mut().for_each(|object| object.set_origin(&self.folder, self.layers.clone()));
        input
    }

    /// Each document's text, with a way to read it.
    pub fn documents(&self) -> impl Iterator<Item = (&str, Input)> {
        let texts = str::from_utf8(&self.yaml).unwrap_or_default().split_inclusive("\n---\n");
        texts.map(|text| text.strip_suffix("---\n").unwrap_or(text)).map(|text| {
            (text, Self { yaml: text.into(), folder: self.folder.clone(), layers: self.layers.clone() }.read())
        })
    }
}
