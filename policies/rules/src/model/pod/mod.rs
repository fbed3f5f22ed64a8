//! A pod, and the questions that rules of every stage ask of it.

pub(crate) mod actions;
pub(crate) mod claims;
pub(crate) mod placement;
pub(crate) mod references;
pub(crate) mod resources;
pub(crate) mod security;
mod stored;
pub(crate) mod volumes;

use core::ops::Deref;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde::Deserialize;
use serde_json::Value;

pub(crate) use self::stored::{ImageUse, StoredPod};
use crate::base::InputError;
use crate::base::json;
use crate::base::near_miss::Typo;
use crate::base::prelude::*;

pub(crate) const OS_LABEL: &str = "kubernetes.io/os";
pub(crate) const ARCH_LABEL: &str = "kubernetes.io/arch";
/// The uid of a pod that has not been stored yet.
pub(crate) const PLACEHOLDER_UID: &str = "00000000-0000-0000-0000-000000000000";
/// How the API server names the volume with the service account's token.
pub(crate) const TOKEN_VOLUME_PREFIX: &str = "kube-api-access-";
/// The limits of a resolv.conf, which both the API server and the kubelet apply.
pub(crate) const MAX_DNS_SERVERS: usize = 3;
pub(crate) const MAX_DNS_SEARCHES: usize = 32;
pub(crate) const MAX_DNS_SEARCH_LINE: usize = 2048;
const MAX_CONTAINERS: usize = 500;
pub(crate) const CRITICAL_PRIORITY: i32 = 2_000_000_000;

/// A Pod or a pod template.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Pod {
    pub metadata: ObjectMeta,
    pub spec: v1::PodSpec,
    pub status: v1::PodStatus,
}

/// The fields that name a pod's containers, as a finding's dependencies.
pub(crate) fn container_names() -> [FieldPath; 2] {
    [path!(containers.name), path!(initContainers.name)]
}

/// A regular or init container, and where it stands in the spec.
#[derive(Clone, Copy)]
pub(crate) struct ContainerRef<'a> {
    pub spec: &'a v1::Container,
    pub is_init: bool,
    pub index: usize,
}

impl Deref for ContainerRef<'_> {
    type Target = v1::Container;

    fn deref(&self) -> &v1::Container {
        self.spec
    }
}

impl ContainerRef<'_> {
    pub fn path(&self) -> FieldPath {
        if self.is_init { path!(spec.initContainers[self.index]) } else { path!(spec.containers[self.index]) }
    }

    pub fn is_sidecar(&self) -> bool {
        self.is_init && self.restart_policy.text() == "Always"
    }
}

impl Pod {
    /// Reads the pod or template that stands at `base`.
    pub fn read(value: &Value, base: &FieldPath) -> Result<(Self, Vec<Typo>), InputError> {
        let lists = ["initContainers", "containers", "ephemeralContainers"];
        let count: usize = lists.iter().filter_map(|list| value.get("spec")?.get(list)?.as_array()).map(Vec::len).sum();
        if count > MAX_CONTAINERS {
            let field = path!(base, spec.containers);
            return Err(InputError::new(
                field,
                format!("{count} containers in one pod; the limit is {MAX_CONTAINERS}"),
            ));
        }
        json::read_noting_typos(value, base.clone())
    }

    pub fn name(&self) -> &str {
        self.metadata.name.text()
    }

    pub fn namespace(&self) -> &str {
        self.metadata.namespace.text()
    }

    pub fn uid(&self) -> &str {
        self.metadata.uid.text()
    }

    /// How the kubelet names a pod in messages.
    pub fn full_name(&self) -> String {
        format!("{}_{}({})", self.name(), self.namespace(), self.uid())
    }

    /// Init containers, then regular ones: the order in which they start.
    pub fn containers(&self) -> impl Iterator<Item = ContainerRef<'_>> + Clone {
        let init = self.spec.init_containers.items().iter().enumerate();
        init.map(|(index, container)| ContainerRef { spec: container, is_init: true, index })
            .chain(self.regular_containers())
    }

    pub fn regular_containers(&self) -> impl Iterator<Item = ContainerRef<'_>> + Clone {
        self.spec.containers.iter().enumerate().map(|(index, container)| ContainerRef {
            spec: container,
            is_init: false,
            index,
        })
    }

    pub fn containers_mut(&mut self) -> impl Iterator<Item = &mut v1::Container> {
        self.spec.init_containers.iter_mut().flatten().chain(&mut self.spec.containers)
    }

    pub fn volume(&self, name: &str) -> Option<&v1::Volume> {
        self.spec.volumes.items().iter().find(|volume| volume.name == name)
    }

    pub fn os_name(&self) -> Option<&str> {
        self.spec.os.as_ref().map(|os| os.name.as_str())
    }

    pub fn wants_user_namespace(&self) -> bool {
        self.spec.host_users == Some(false)
    }

    /// Whether this is a static pod. The API only ever holds a static pod's mirror.
    pub fn is_static(&self) -> bool {
        self.metadata.annotations.entry_of("kubernetes.io/config.mirror").is_some()
    }

    /// Whether a kubelet read it from a file or a URL, so that no API server has a say in it.
    pub fn is_from_static_source(&self) -> bool {
        self.metadata.annotations.entry_of("kubernetes.io/config.source").is_some_and(|source| source != "api")
    }

    pub fn is_critical(&self) -> bool {
        self.is_static() || self.spec.priority.is_some_and(|priority| priority >= CRITICAL_PRIORITY)
    }

    pub fn is_node_critical(&self) -> bool {
        self.is_critical() && self.spec.priority_class_name.text() == "system-node-critical"
    }

    pub fn is_running(&self) -> bool {
        self.status.phase.text() == "Running"
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.status.phase.text(), "Succeeded" | "Failed")
    }
}

/// Splits the downward API's `metadata.labels['key']`.
pub(crate) fn subscript(path: &str) -> Option<(&str, &str)> {
    path.strip_suffix("']")?.split_once("['")
}
