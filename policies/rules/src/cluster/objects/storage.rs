//! What decides the volume of a claim, and the devices of a resource claim.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::{InputError, json};

/// The annotation that names a claim's class. It predates `storageClassName`, and still overrides it.
const CLASS_ANNOTATION: &str = "volume.beta.kubernetes.io/storage-class";
const DEFAULT_ANNOTATIONS: [&str; 2] =
    ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StorageClass {
    metadata: ObjectMeta,
    provisioner: String,
    pub allow_volume_expansion: Option<bool>,
    pub allowed_topologies: Vec<v1::TopologySelectorTerm>,
}

impl StorageClass {
    pub fn is_default(&self) -> bool {
        DEFAULT_ANNOTATIONS
            .iter()
            .any(|key| self.metadata.annotations.entry_of(key).is_some_and(|value| value == "true"))
    }

    pub fn makes_volumes(&self) -> bool {
        self.provisioner != "kubernetes.io/no-provisioner"
    }
}

/// The class of a claim or a volume, whose `storageClassName` is `named`.
pub(crate) fn class_of<'a>(metadata: &'a ObjectMeta, named: &'a Option<String>) -> Option<&'a str> {
    metadata.annotations.entry_of(CLASS_ANNOTATION).or(named.as_ref()).map(String::as_str)
}

/// A request of a ResourceClaim or of its template, in any version of the API.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct DeviceRequest {
    pub name: String,
    device_class_name: Option<String>,
    exactly: Option<Box<Self>>,
    first_available: Vec<Self>,
}

impl DeviceRequest {
    pub fn read_all(object: &Value, kind: &str) -> Result<Vec<Self>, InputError> {
        let spec = if kind == "ResourceClaim" { path!(spec) } else { path!(spec.spec) };
        json::read_field(object, path!(spec, devices.requests))
    }

    pub fn classes(&self) -> impl Iterator<Item = &str> {
        let ways = [self].into_iter().chain(self.exactly.as_deref()).chain(&self.first_available);
        ways.filter_map(|way| way.device_class_name.given())
    }
}
