//! The objects that a host has to fetch before a live pod can be judged.
//!
//! Secrets are never among them. Not even a Secret's metadata is safe: `kubectl apply` copies the values into it.

use serde::Serialize;
use serde_json::Value;

use crate::base::InputError;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::model::kinds::group_and_kind;
use crate::model::pod::Pod;
use crate::model::pod::references::config_maps;

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Reference {
    api_version: &'static str,
    kind: &'static str,
    /// The kind's name in the API's paths.
    resource: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    name: String,
}

/// A claim refers to its volume in turn, so a host asks again for what it fetches.
pub(crate) fn of(object: &Value) -> Result<BTreeSet<Reference>, InputError> {
    let namespace = Some(text_at(object, "metadata.namespace"));
    let mut found = BTreeSet::new();
    let mut add = |api_version, kind, resource, namespace: Option<&str>, name: &str| {
        if !name.is_empty() {
            found.insert(Reference {
                api_version,
                kind,
                resource,
                namespace: namespace.map(String::from),
                name: name.into(),
            });
        }
    };
    match group_and_kind(object) {
        ("", "Pod") => {
            let (pod, _) = Pod::read(object, &FieldPath::ROOT)?;
            for (name, _) in config_maps(&pod) {
                add("v1", "ConfigMap", "configmaps", namespace, name);
            }
            for name in claims(&pod) {
                add("v1", "PersistentVolumeClaim", "persistentvolumeclaims", namespace, &name);
            }
            add("node.k8s.io/v1", "RuntimeClass", "runtimeclasses", None, pod.spec.runtime_class_name.text());
        }
        ("", "PersistentVolumeClaim") => {
            add("v1", "PersistentVolume", "persistentvolumes", None, text_at(object, "spec.volumeName"));
        }
        _ => {}
    }
    Ok(found)
}

fn claims(pod: &Pod) -> impl Iterator<Item = String> {
    pod.spec.volumes.items().iter().filter_map(|volume| match &volume.persistent_volume_claim {
        Some(claim) => Some(claim.claim_name.clone()),
        None => volume.ephemeral.as_ref().map(|_| format!("{}-{}", pod.name(), volume.name)),
    })
}
