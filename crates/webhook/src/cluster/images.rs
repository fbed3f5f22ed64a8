//! The images of all nodes, each kept once. A node then costs a pointer for each of its images.

use std::collections::BTreeSet;
use std::sync::Arc;

use podfate_api::NodeImage;

#[derive(Default)]
pub struct Images(BTreeSet<Arc<NodeImage>>);

impl Images {
    pub fn share(&mut self, image: NodeImage) -> Arc<NodeImage> {
        self.0.get(&image).cloned().unwrap_or_else(|| {
            let new = Arc::new(image);
            self.0.insert(new.clone());
            new
        })
    }

    /// Those that some node still has.
    pub fn in_use(&mut self) -> Vec<NodeImage> {
        self.0.retain(|image| Arc::strong_count(image) > 1);
        self.0.iter().map(|image| NodeImage::clone(image)).collect()
    }
}
