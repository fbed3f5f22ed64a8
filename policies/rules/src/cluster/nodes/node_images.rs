//! The users of the images that nodes have. Every node lists hundreds, and most are on every node.

use podfate_api::NodeImage;

use super::kinds::Image;
use crate::base::prelude::*;

pub(in crate::cluster) fn apart(images: BTreeMap<String, Image>) -> Vec<NodeImage> {
    images.into_iter().map(|(name, Image { uid, username, .. })| NodeImage { name, uid, username }).collect()
}

/// The images of several nodes. `None` where they disagree on a name's user, which leaves it unknown.
#[derive(Default)]
pub(crate) struct Union(BTreeMap<String, Option<Image>>);

impl Union {
    pub fn of<'a>(images: impl IntoIterator<Item = &'a NodeImage>) -> Self {
        let mut union = Self::default();
        for NodeImage { name, uid, username } in images.into_iter().cloned() {
            union.add(name, Image { id: String::new(), uid, username });
        }
        union
    }

    pub fn add(&mut self, name: String, image: Image) {
        let user = (image.uid, image.username.clone());
        let known = self.0.entry(name).or_insert(Some(image));
        known.take_if(|known| (known.uid, &known.username) != (user.0, &user.1));
    }

    pub fn agreed(self) -> BTreeMap<String, Image> {
        self.0.into_iter().filter_map(|(name, image)| Some((name, image?))).collect()
    }
}
