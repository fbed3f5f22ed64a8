//! One pod on one node: what the stages after the scheduler read.

use super::nodes::kinds::Image;
use super::objects::images::{Target, windows_build};
use super::{Cluster, Node};
use crate::base::prelude::*;
use crate::model::pod::{ARCH_LABEL, ContainerRef, ImageUse, StoredPod};

pub(super) const WINDOWS_BUILD_LABEL: &str = "node.kubernetes.io/windows-build";

#[derive(Clone, Copy)]
pub(crate) struct NodeContext<'a> {
    pub pod: &'a StoredPod,
    pub node: Node<'a>,
    pub cluster: &'a Cluster,
}

impl<'a> NodeContext<'a> {
    /// What the node's facts say of an image. They may list it as the pod writes it, or as the runtime does.
    pub fn image_on_node(&self, image: ImageUse) -> Option<&'a Image> {
        let find = |images: &'a BTreeMap<String, Image>| {
            images.get(image.written).or_else(|| images.get(image.canonical.ok()?))
        };
        let of_any_node = || find(&self.cluster.objects.node_images).filter(|_| !self.cluster.trusts_only_what_lasts);
        find(&self.node.machine.facts.images).or_else(of_any_node)
    }

    /// Whether the kubelet asks the registry for an image, as far as the node's facts tell.
    pub fn pulls(&self, image: ImageUse) -> bool {
        match image.pull_policy {
            "Always" => true,
            "Never" => false,
            _ => self.image_on_node(image).is_none(),
        }
    }

    /// The user of the image that the container gets: the node's copy, or the registry's.
    pub fn image(&self, container: ContainerRef) -> Option<&'a Image> {
        let image = self.pod.image_of(container);
        let published = || Some(&self.cluster.image_facts(self.pod, container)?.read_for(self.target())?.1.listed);
        if self.pulls(image) {
            published().or_else(|| self.image_on_node(image))
        } else {
            self.image_on_node(image).or_else(published)
        }
    }

    pub fn target(&self) -> Target<'a> {
        let (pod, node) = (self.pod, self.node);
        let selected = |key| node.label(key).or_else(|| Some(pod.spec.node_selector.entry_of(key)?.as_str()));
        // A HostProcess container runs on the host's own system files.
        let needs_its_build = node.is_windows() && !pod.host_process_flags().any(|on| on);
        let build = || windows_build(selected(WINDOWS_BUILD_LABEL).unwrap_or(node.machine.kernel()));
        Target { os: node.os, architecture: selected(ARCH_LABEL), windows_build: needs_its_build.then(build).flatten() }
    }
}
