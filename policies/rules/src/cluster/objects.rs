//! The API objects that pods refer to.

use k8s_openapi::api::node::v1::RuntimeClass;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use serde_json::Value;

use super::inventory::{self, Inventory};
use super::promises::{self, Promises};
use super::{ContextKind, Data};
use crate::base::InputError;
use crate::base::json;
use crate::base::prelude::*;
use crate::model::kinds::group_and_kind;

/// The kinds that count among the checked manifests too.
pub(crate) fn context_kinds() -> BTreeSet<&'static str> {
    ContextKind::ALL.iter().map(|kind| kind.name()).chain(promises::kinds()).chain([inventory::KIND]).collect()
}

/// Objects of one kind, by namespace and name.
#[derive(Debug)]
pub(crate) struct Namespaced<T>(BTreeMap<String, BTreeMap<String, T>>);

impl<T> Default for Namespaced<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Namespaced<T> {
    pub fn get(&self, namespace: &str, name: &str) -> Option<&T> {
        self.0.get(namespace)?.get(name)
    }

    pub fn all_in(&self, namespace: &str) -> impl Iterator<Item = (&String, &T)> {
        self.0.get(namespace).into_iter().flatten()
    }

    fn insert(&mut self, namespace: &str, name: &str, object: T) {
        self.0.entry(namespace.into()).or_default().insert(name.into(), object);
    }
}

/// A set of objects of any kinds.
#[derive(Debug, Default)]
pub(super) struct Names(BTreeMap<ContextKind, Namespaced<()>>);

impl Names {
    pub fn insert(&mut self, kind: ContextKind, namespace: &str, name: &str) {
        self.0.entry(kind).or_default().insert(if kind.is_namespaced() { namespace } else { "" }, name, ());
    }

    pub fn contains(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        let namespace = if kind.is_namespaced() { namespace } else { "" };
        self.0.get(&kind).is_some_and(|names| names.get(namespace, name).is_some())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Objects {
    given: Names,
    pub(super) promises: Promises,
    pub(super) inventory: Inventory,
    pub config_maps: Namespaced<Data>,
    pub secrets: Namespaced<Data>,
    pub services: Namespaced<v1::ServiceSpec>,
    /// Each account's `automountServiceAccountToken`.
    pub service_accounts: Namespaced<Option<bool>>,
    /// Each claim's volume, or the empty name if it is not bound yet.
    pub claims: Namespaced<String>,
    pub volumes: BTreeMap<String, v1::PersistentVolume>,
    pub runtime_classes: BTreeMap<String, RuntimeClass>,
    pub priority_classes: BTreeMap<String, PriorityClass>,
}

impl Objects {
    /// Keeps `object` if pods can refer to its kind. A later object replaces an earlier one, as applying it would.
    pub fn add(&mut self, object: &Value, default_namespace: &str) -> Result<(), InputError> {
        let name = json::text_at(object, "metadata.name");
        let namespace = Some(json::text_at(object, "metadata.namespace")).filter(|given| !given.is_empty());
        let namespace = namespace.unwrap_or(default_namespace);
        match group_and_kind(object) {
            ("podfate.dev", inventory::KIND) => self.inventory.add(object)?,
            ("", "ConfigMap") => self.config_maps.insert(namespace, name, Data::of_config_map(object)?),
            ("", "Secret") => self.secrets.insert(namespace, name, Data::of_secret(object)?),
            ("", "Service") => self.services.insert(namespace, name, json::read_field(object, path!(spec))?),
            ("", "ServiceAccount") => {
                let automounts = json::read_field(object, path!(automountServiceAccountToken))?;
                self.service_accounts.insert(namespace, name, automounts);
            }
            ("", "PersistentVolumeClaim") => {
                self.claims.insert(namespace, name, json::text_at(object, "spec.volumeName").into());
            }
            ("", "PersistentVolume") => _ = self.volumes.insert(name.into(), json::read(object, FieldPath::ROOT)?),
            ("node.k8s.io", "RuntimeClass") => _ = self.runtime_classes.insert(name.into(), read_any_version(object)?),
            ("scheduling.k8s.io", "PriorityClass") => {
                self.priority_classes.insert(name.into(), read_any_version(object)?);
            }
            _ => {}
        }
        if let Some(kind) = ContextKind::of(object) {
            self.given.insert(kind, namespace, name);
        }
        self.promises.add(object, namespace);
        Ok(())
    }

    pub(super) fn has(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        self.given.contains(kind, namespace, name)
    }

    /// The PersistentVolume behind a claim, if it was given and either side names the other.
    pub fn volume_of_claim(&self, namespace: &str, claim: &str) -> Option<&v1::PersistentVolume> {
        let reserved = |volume: &&v1::PersistentVolume| {
            let holder = volume.spec.as_ref().and_then(|spec| spec.claim_ref.as_ref());
            holder.is_some_and(|holder| holder.name.text() == claim && holder.namespace.text() == namespace)
        };
        let bound = self.claims.get(namespace, claim).and_then(|volume| self.volumes.get(volume));
        bound.or_else(|| self.volumes.values().find(reserved))
    }
}

/// The beta versions of these kinds have the fields of v1.
fn read_any_version<T: serde::de::DeserializeOwned>(object: &Value) -> Result<T, InputError> {
    let mut object = object.clone();
    object.as_object_mut().map(|fields| fields.remove("apiVersion"));
    json::read(&object, FieldPath::ROOT)
}
