//! One pod on one node: what the stages after the scheduler read.

use super::kinds::Image;
use super::{Cluster, Node};
use crate::base::prelude::*;
use crate::model::pod::{Slot, StoredPod};

#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub pod: &'a StoredPod,
    pub node: Node<'a>,
    pub cluster: &'a Cluster,
}

impl<'a> Site<'a> {
    /// What the node's facts say of a container's image. They may list it as the pod writes it, or as the runtime does.
    pub fn image(&self, slot: Slot) -> Option<&'a Image> {
        let images = &self.node.machine.facts.images;
        images.get(slot.image.text()).or_else(|| images.get(self.pod.canonical_image(slot).ok()?))
    }
}
