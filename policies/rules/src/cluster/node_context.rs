//! One pod on one node: what the stages after the scheduler read.

use super::nodes::kinds::Image;
use super::objects::images::{Target, windows_build};
use super::{Cluster, Node};
use crate::base::prelude::*;
use crate::model::pod::{ARCH_LABEL, ContainerRef, StoredPod};

#[derive(Clone, Copy)]
pub(crate) struct NodeContext<'a> {
    pub pod: &'a StoredPod,
    pub node: Node<'a>,
    pub cluster: &'a Cluster,
}

impl<'a> NodeContext<'a> {
    /// What the node's facts say of a container's image. They may list it as the pod writes it, or as the runtime does.
    pub fn image_on_node(&self, container: ContainerRef) -> Option<&'a Image> {
        let find = |images: &'a BTreeMap<String, Image>| {
            images.get(container.image.text()).or_else(|| images.get(self.pod.canonical_image(container).ok()?))
        };
        let of_any_node = || find(&self.cluster.objects.node_images).filter(|_| !self.cluster.trusts_only_what_lasts);
        find(&self.node.machine.facts.images).or_else(of_any_node)
    }

    /// Whether the kubelet asks the registry for a container's image, as far as the node's facts tell.
    pub fn pulls(&self, container: ContainerRef) -> bool {
        match container.image_pull_policy.text() {
            "Always" => true,
            "Never" => false,
            _ => self.image_on_node(container).is_none(),
        }
    }

    /// The user of the image that the container gets: the node's copy, or the registry's.
    pub fn image(&self, container: ContainerRef) -> Option<&'a Image> {
        let published = || Some(&self.cluster.image_facts(self.pod, container)?.pulled_by(self.target())?.1.listed);
        if self.pulls(container) {
            published().or_else(|| self.image_on_node(container))
        } else {
            self.image_on_node(container).or_else(published)
        }
    }

    pub fn target(&self) -> Target<'a> {
        let (pod, node) = (self.pod, self.node);
        let selected = |key| node.label(key).or_else(|| Some(pod.spec.node_selector.entry_of(key)?.as_str()));
        // A HostProcess container runs on the host's own system files.
        let needs_its_build = node.is_windows() && !pod.host_process_flags().any(|on| on);
        let build = || windows_build(selected("node.kubernetes.io/windows-build").unwrap_or(node.machine.kernel()));
        Target { os: node.os, architecture: selected(ARCH_LABEL), windows_build: needs_its_build.then(build).flatten() }
    }
}
