//! The images of all nodes, each kept once. A node then costs a pointer for each of its images.

use std::collections::BTreeSet;
use std::mem::take;
use std::sync::{Arc, Weak};

use podfate_api::NodeImage;

#[derive(Default)]
pub struct Images {
    all: BTreeSet<Arc<NodeImage>>,
    /// Those that have come since the last [`changes`](Self::changes).
    new: Vec<Weak<NodeImage>>,
}

impl Images {
    pub fn share(&mut self, image: NodeImage) -> Arc<NodeImage> {
        self.all.get(&image).cloned().unwrap_or_else(|| {
            let new = Arc::new(image);
            self.all.insert(new.clone());
            self.new.push(Arc::downgrade(&new));
            new
        })
    }

    pub fn all(&self) -> Vec<NodeImage> {
        self.all.iter().map(|image| NodeImage::clone(image)).collect()
    }

    /// Those that are new since it was last asked, and those that no node has any more.
    pub fn changes(&mut self) -> (Vec<NodeImage>, Vec<NodeImage>) {
        let gone = self.all.extract_if(.., |image| Arc::strong_count(image) == 1).map(Arc::unwrap_or_clone).collect();
        (take(&mut self.new).iter().filter_map(Weak::upgrade).map(Arc::unwrap_or_clone).collect(), gone)
    }
}
