//! A pod as the API server stores it, with what follows from it on any node.

use core::ops::Deref;

use super::resources::{self, Side};
use super::{ContainerRef, Pod};
use crate::base::image_reference;
use crate::base::prelude::*;
use crate::base::quantity::Amounts;

/// The stages after the API server run once for each pool. What they would repeat is worked out here, once.
#[derive(Clone, Debug)]
pub(crate) struct StoredPod {
    pod: Pod,
    /// What the containers request together.
    pub container_requests: Amounts,
    used_volumes: Vec<usize>,
    /// Each container's canonical image name, or why the name does not parse, in the order of starting.
    images: Vec<Result<String, String>>,
    /// The same for each image volume, by the volume's name.
    volume_images: BTreeMap<String, Result<String, String>>,
}

/// An image as a container or a volume asks for it.
#[derive(Clone, Copy)]
pub(crate) struct ImageUse<'a> {
    pub written: &'a str,
    /// The name under which a runtime lists it, or the text that ends the kubelet's complaint.
    pub canonical: Result<&'a str, &'a str>,
    pub pull_policy: &'a str,
}

impl Deref for StoredPod {
    type Target = Pod;

    fn deref(&self) -> &Pod {
        &self.pod
    }
}

impl StoredPod {
    pub fn new(pod: Pod) -> Self {
        let canonical = |name: &str| image_reference::parse(name).map(|image| image.canonical());
        let of_volume =
            |volume: &v1::Volume| Some((volume.name.clone(), canonical(volume.image.as_ref()?.reference.text())));
        Self {
            container_requests: resources::of_containers(&pod, Side::Requests),
            used_volumes: used_volumes(&pod),
            images: pod.containers().map(|container| canonical(container.image.text())).collect(),
            volume_images: pod.spec.volumes.items().iter().filter_map(of_volume).collect(),
            pod,
        }
    }

    pub fn set_status(&mut self, status: v1::PodStatus) {
        self.pod.status = status;
    }

    /// The volumes that some container uses, with their indexes. The kubelet sets up no others.
    pub fn used_volumes(&self) -> impl Iterator<Item = (usize, &v1::Volume)> {
        self.used_volumes.iter().filter_map(|index| Some((*index, self.spec.volumes.items().get(*index)?)))
    }

    /// The name under which a runtime lists the container's image, or the text that ends the kubelet's complaint.
    pub fn canonical_image(&self, container: ContainerRef) -> Result<&str, &str> {
        let before = if container.is_init { 0 } else { self.spec.init_containers.items().len() };
        match self.images.get(before + container.index) {
            Some(Ok(name)) => Ok(name),
            Some(Err(cause)) => Err(cause),
            None => Err("the container is not one of the pod's"),
        }
    }

    pub fn image_of<'a>(&'a self, container: ContainerRef<'a>) -> ImageUse<'a> {
        let (written, pull_policy) = (container.spec.image.text(), container.spec.image_pull_policy.text());
        ImageUse { written, canonical: self.canonical_image(container), pull_policy }
    }

    /// The image of an image volume. Other volumes have none.
    pub fn image_of_volume<'a>(&'a self, volume: &'a v1::Volume) -> Option<ImageUse<'a>> {
        let source = volume.image.as_ref()?;
        let canonical = self.volume_images.get(&volume.name)?.as_deref().map_err(String::as_str);
        Some(ImageUse { written: source.reference.text(), canonical, pull_policy: source.pull_policy.text() })
    }
}

fn used_volumes(pod: &Pod) -> Vec<usize> {
    let mounts = pod.containers().flat_map(|container| container.spec.volume_mounts.items()).map(|mount| &mount.name);
    let devices = pod.containers().flat_map(|container| container.spec.volume_devices.items());
    let used: BTreeSet<&String> = mounts.chain(devices.map(|device| &device.name)).collect();
    let volumes = pod.spec.volumes.items().iter().enumerate();
    volumes.filter(|(_, volume)| used.contains(&volume.name)).map(|(index, _)| index).collect()
}
