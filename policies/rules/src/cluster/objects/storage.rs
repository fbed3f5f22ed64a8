//! What decides the volume of a claim.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;

use crate::base::prelude::*;

/// The annotation that names a claim's class. It predates `storageClassName`, and still overrides it.
const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
const DEFAULT_ANNOTATIONS: [&str; 2] =
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StorageClass {
    metadata: ObjectMeta,
    pub(super) provisioner: String,
    volume_binding_mode: String,
    pub allow_volume_expansion: Option<bool>,
    pub allowed_topologies: Vec<v1::TopologySelectorTerm>,
}

impl StorageClass {
    pub fn is_default(&self) -> bool {
        DEFAULT_ANNOTATIONS
            .iter()
            .any(|key| self.metadata.annotations.entry_of(key).is_some_and(|value| value == "true"))
    }

    /// Whether its claims get a volume only once the scheduler has picked a node for a pod.
    pub fn waits_for_a_node(&self) -> bool {
        self.volume_binding_mode == "WaitForFirstConsumer"
    }

    pub fn makes_volumes(&self) -> bool {
        self.provisioner != "kubernetes.io/no-provisioner"
    }
}

/// The class of a claim or a volume, whose `storageClassName` is `named`.
pub(crate) fn class_of<'a>(metadata: &'a ObjectMeta, named: &'a Option<String>) -> Option<&'a str> {
    metadata.annotations.entry_of(CLASS_ANNOTATION).or(named.as_ref()).map(String::as_str)
}

/// The class of a volume, which is empty if it has none.
pub(crate) fn class_of_volume(volume: &v1::PersistentVolume) -> &str {
    volume.spec.as_ref().and_then(|spec| class_of(&volume.metadata, &spec.storage_class_name)).unwrap_or_default()
}
