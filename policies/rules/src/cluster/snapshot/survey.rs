//! What a host lists for a snapshot, and the Inventory of what it could list.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::write::own_kind;
use crate::base::json::{text_at, to_value};
use crate::base::prelude::*;
use crate::cluster::ContextKind::{
    self, ConfigMap, DeviceClass, LimitRange, Namespace, PersistentVolume, PersistentVolumeClaim, PriorityClass,
    ResourceQuota, RuntimeClass, Secret, ServiceAccount, StorageClass,
};
use crate::cluster::nodes::{autoscaler, karpenter};
use crate::cluster::objects::inventory::{self, Entry, Spec};

/// The namespaces that a snapshot covers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Scope {
    namespaces: Vec<String>,
    all_namespaces: bool,
    secret_keys: bool,
}

/// One collection to list, or one object to get.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Fetch {
    api_version: &'static str,
    kind: &'static str,
    resource: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    namespace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Whether the named object is one that many clusters lack. It has no place in the Inventory.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    optional: bool,
}

/// A collection that a host has tried to list.
#[derive(Deserialize)]
pub(crate) struct Listed {
    kind: String,
    #[serde(default)]
    namespace: String,
}

impl Scope {
    pub fn fetches(&self) -> Vec<Fetch> {
        let fetch = |kind: ContextKind, namespace: Option<&String>, name: Option<&String>| Fetch {
            api_version: kind.api_version(),
            kind: kind.name(),
            resource: kind.resource(),
            namespace: namespace.cloned(),
            name: name.cloned(),
            optional: false,
        };
        let mut fetches: Vec<Fetch> =
            [RuntimeClass, PriorityClass, StorageClass, DeviceClass].map(|kind| fetch(kind, None, None)).into();
        let of_karpenter = |(api_version, kind, resource)| Fetch {
            api_version,
            kind,
            resource,
            namespace: None,
            name: None,
            optional: false,
        };
        fetches.extend(karpenter::RESOURCES.map(of_karpenter));
        let (namespace, name) = autoscaler::STATUS;
        fetches.push(Fetch { optional: true, ..fetch(ConfigMap, Some(&namespace.into()), Some(&name.into())) });
        let named: BTreeSet<&String> = self.namespaces.iter().collect();
        let namespaces: Vec<Option<&String>> =
            if self.all_namespaces { vec![None] } else { named.into_iter().map(Some).collect() };
        let secrets = self.secret_keys.then_some(Secret);
        for namespace in &namespaces {
            fetches.push(fetch(Namespace, None, *namespace));
            let kinds = [LimitRange, ResourceQuota, ServiceAccount, PersistentVolumeClaim, ConfigMap]
                .into_iter()
                .chain(secrets);
            fetches.extend(kinds.map(|kind| fetch(kind, *namespace, None)));
        }
        if !namespaces.is_empty() {
            fetches.push(fetch(PersistentVolume, None, None));
        }
        fetches
    }

    /// The `objects` that belong in the snapshot, and then the Inventory.
    pub fn conclude(&self, objects: &[Value], listed: Vec<Listed>, unread: Vec<Listed>) -> Vec<Value> {
        let is_ours = |object: &&Value| {
            let holder = text_at(object, "spec.claimRef.namespace");
            self.all_namespaces || holder.is_empty() || self.namespaces.iter().any(|namespace| namespace == holder)
        };
        let mut complete = Vec::new();
        for Listed { kind, namespace } in listed.into_iter().filter(|listed| ContextKind::named(&listed.kind).is_some())
        {
            if kind == PersistentVolume.name() && !self.all_namespaces {
                complete.extend(
                    self.namespaces.iter().map(|namespace| Entry { kind: kind.clone(), namespace: namespace.clone() }),
                );
            } else {
                complete.push(Entry { kind, namespace });
            }
        }
        let unread = Vec::from_iter(unread.into_iter().map(|Listed { kind, namespace }| Entry { kind, namespace }));
        let is_empty = complete.is_empty() && unread.is_empty();
        let inventory =
            (!is_empty).then(|| own_kind(inventory::KIND, "cluster", &to_value(&Spec { complete, unread })));
        // The autoscaler's status comes a second time if its namespace is listed.
        let mut autoscalers = 0..;
        let is_new = |object: &&Value| text_at(object, "kind") != autoscaler::KIND || autoscalers.next() == Some(0);
        objects.iter().filter(is_ours).filter(is_new).cloned().chain(inventory).collect()
    }
}
