//! The images of all nodes, each kept once. A node then costs a pointer for each of its images.

use std::collections::BTreeSet;
use std::sync::Arc;

/// Each image is the JSON that the policy gave for it.
#[derive(Default)]
pub struct Images(BTreeSet<Arc<str>>);

impl Images {
    pub fn share(&mut self, image: &str) -> Arc<str> {
        self.0.get(image).cloned().unwrap_or_else(|| {
            let new: Arc<str> = image.into();
            self.0.insert(new.clone());
            new
        })
    }

    /// Those that some node still has, as a JSON list.
    pub fn in_use(&mut self) -> String {
        self.0.retain(|image| Arc::strong_count(image) > 1);
        format!("[{}]", Vec::from_iter(self.0.iter().map(|image| &**image)).join(","))
    }
}
