//! The API objects that pods refer to.

use alloc::rc::Rc;
use core::cell::OnceCell;

use k8s_openapi::api::node::v1::RuntimeClass;
use k8s_openapi::api::scheduling::v1::PriorityClass;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::devices::{DeviceClaim, Selector, Slice};
use super::free_volumes::FreeVolumes;
use super::images::{self, ImageFacts};
use super::inventory::Inventory;
use super::namespace_policy::{
    Account, PodSecurityConfiguration, Quota, Scope, Webhook, read_limit_range, read_limited_scopes,
};
use super::namespaced::{Names, Namespaced};
use super::promises::{self, Promises};
use super::refused::Refused;
use super::storage::StorageClass;
use super::unfinished;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::nodes::kinds::Image;
use crate::cluster::policies::given::{self, Given};
use crate::cluster::{ContextKind, Data};
use crate::model::pod::claims::UsedClaim;

/// The kinds that count among the checked manifests too.
pub(crate) fn context_kinds() -> BTreeSet<&'static str> {
    ContextKind::ALL.iter().map(|kind| kind.name()).chain(promises::kinds()).chain(given::kinds()).collect()
}

pub(crate) const NAMESPACE_NAME_LABEL: &str = "kubernetes.io/metadata.name";

/// Whether an object is in the cluster, or about to be applied.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Cluster,
    Manifest,
}

#[derive(Debug)]
pub(crate) struct Claim {
    /// The claim's metadata, of which only the annotations are kept.
    pub metadata: ObjectMeta,
    pub spec: v1::PersistentVolumeClaimSpec,
    /// Whether the API server has yet to accept it.
    pub is_new: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Objects {
    given: Names,
    /// The objects among the manifests.
    applied: Names,
    /// What the same releases deployed before a change, and will remove if they no longer do.
    pub(in crate::cluster) earlier: Option<Box<Objects>>,
    pub(in crate::cluster) promises: Promises,
    pub(in crate::cluster) inventory: Inventory,
    /// The facts about images, by canonical name.
    pub images: BTreeMap<String, ImageFacts>,
    /// Whether any of those tell of files.
    pub has_image_files: bool,
    /// The images that some node has, if a host has kept them apart from the nodes.
    pub node_images: BTreeMap<String, Image>,
    pub config_maps: Namespaced<Data>,
    pub secrets: Namespaced<Data>,
    pub services: Namespaced<v1::ServiceSpec>,
    pub service_accounts: Namespaced<Account>,
    pub claims: Namespaced<Claim>,
    /// Each one's labels.
    pub namespaces: BTreeMap<String, Labels>,
    pub limit_ranges: Namespaced<Vec<v1::LimitRangeItem>>,
    pub quotas: Namespaced<Quota>,
    pub pod_security: Option<PodSecurityConfiguration>,
    /// The webhooks, by their configuration's kind and name.
    pub webhooks: BTreeMap<(String, String), Vec<Webhook>>,
    /// The scopes whose pods the API server takes only under a quota. `None` if its configuration does not say.
    pub limited_scopes: Option<Vec<Scope>>,
    pub(in crate::cluster) policies: Given,
    pub volumes: BTreeMap<String, Rc<v1::PersistentVolume>>,
    /// Made when it is first asked for, since the volumes are all there by then.
    free_volumes: OnceCell<FreeVolumes>,
    /// The name of the volume that is promised to a claim.
    reserved: Namespaced<String>,
    pub storage_classes: BTreeMap<String, StorageClass>,
    /// The extended resources that DeviceClasses serve.
    pub device_resources: BTreeSet<String>,
    /// Each DeviceClass's selectors.
    pub device_classes: BTreeMap<String, Vec<Selector>>,
    pub device_slices: BTreeMap<String, Slice>,
    pub resource_claims: Namespaced<DeviceClaim>,
    pub resource_claim_templates: Namespaced<DeviceClaim>,
    pub refused: Refused,
    pub runtime_classes: BTreeMap<String, RuntimeClass>,
    pub priority_classes: BTreeMap<String, PriorityClass>,
}

impl Objects {
    /// Keeps `object` if pods can refer to its kind. A later object replaces an earlier one, as applying it would.
    pub fn add(&mut self, object: &Value, default_namespace: &str, origin: Origin) -> Result<(), InputError> {
        let object = &*unfinished::without_encrypted_values(object);
        let (namespace, name) = identity(object, default_namespace);
        if let Some(kind) = ContextKind::of(object) {
            self.read(kind, object, (namespace, name), origin)?;
            self.given.insert(kind, namespace, name);
            if origin == Origin::Manifest && self.earlier.is_some() {
                self.applied.insert(kind, namespace, name);
            }
        }
        self.promises.add(object, namespace);
        self.policies.add(object, namespace, name)
    }

    /// Each kind's reader.
    fn read(
        &mut self,
        kind: ContextKind,
        object: &Value,
        (namespace, name): (&str, &str),
        origin: Origin,
    ) -> Result<(), InputError> {
        use ContextKind::*;
        match kind {
            Inventory => self.inventory.add(object)?,
            ImageFacts => {
                let (name, facts) = images::ImageFacts::read(object)?;
                self.has_image_files |= facts.platforms.iter().any(|platform| !platform.files.is_empty());
                self.images.insert(name, facts);
            }
            ConfigMap => self.config_maps.insert(namespace, name, Data::of_config_map(object)?),
            Secret => self.secrets.insert(namespace, name, Data::of_secret(object)?),
            Service => self.services.insert(namespace, name, json::read_field(object, path!(spec))?),
            ServiceAccount => self.service_accounts.insert(namespace, name, Account::read(object)?),
            PersistentVolumeClaim => self.add_claim(object, namespace, name, origin)?,
            Namespace => {
                // Applying a Namespace leaves the labels that others have put on it.
                let labels = self.namespaces.entry(name.into()).or_default();
                labels.extend(json::read_field::<Labels>(object, path!(metadata.labels))?);
                labels.insert(NAMESPACE_NAME_LABEL.into(), name.into());
            }
            LimitRange => self.limit_ranges.insert(namespace, name, read_limit_range(object)?),
            ResourceQuota => self.quotas.insert(namespace, name, Quota::read(object)?),
            AdmissionConfiguration => {
                self.pod_security = self::PodSecurityConfiguration::within(object)?.or(self.pod_security.take());
                self.limited_scopes = read_limited_scopes(object)?.or(self.limited_scopes.take());
            }
            PodSecurityConfiguration => {
                self.pod_security = Some(self::PodSecurityConfiguration::read(object, FieldPath::ROOT)?);
            }
            MutatingWebhookConfiguration | ValidatingWebhookConfiguration => {
                self.webhooks.insert((kind.name().into(), name.into()), json::read_field(object, path!(webhooks))?);
            }
            PersistentVolume => {
                let holder = |key| json::text_at(json::at(object, "spec.claimRef"), key);
                self.reserved.insert(holder("namespace"), holder("name"), name.into());
                self.volumes.insert(name.into(), Rc::new(json::read(object, FieldPath::ROOT)?));
            }
            StorageClass => self.storage_classes.extend([(name.into(), json::read(object, FieldPath::ROOT)?)]),
            DeviceClass => {
                let named = json::text_at(object, "spec.extendedResourceName").into();
                self.device_resources.extend([named, format!("deviceclass.resource.kubernetes.io/{name}")]);
                self.device_classes.insert(name.into(), json::read_field(object, path!(spec.selectors))?);
            }
            ResourceSlice => self.device_slices.extend([(name.into(), json::read_field(object, path!(spec))?)]),
            ResourceClaim => self.resource_claims.insert(namespace, name, DeviceClaim::read(object, path!(spec))?),
            ResourceClaimTemplate => {
                self.resource_claim_templates.insert(namespace, name, DeviceClaim::read(object, path!(spec.spec))?);
            }
            RuntimeClass => self.runtime_classes.extend([(name.into(), read_any_version(object)?)]),
            PriorityClass => self.priority_classes.extend([(name.into(), read_any_version(object)?)]),
            // The loader keeps a pod with its node.
            Pod => {}
        }
        Ok(())
    }

    /// Forgets an object. `None` if its kind is not one that a webhook watches.
    pub(in crate::cluster) fn remove(&mut self, kind: ContextKind, namespace: &str, name: &str) -> Option<()> {
        match kind {
            ContextKind::RuntimeClass => _ = self.runtime_classes.remove(name),
            ContextKind::Namespace => _ = self.namespaces.remove(name),
            ContextKind::LimitRange => self.limit_ranges.remove(namespace, name),
            ContextKind::ResourceQuota => self.quotas.remove(namespace, name),
            ContextKind::ServiceAccount => self.service_accounts.remove(namespace, name),
            _ => return None,
        }
        self.given.remove(kind, namespace, name);
        Some(())
    }

    /// An object that is about to be applied. One that waits for a variable will exist, with contents that are not known.
    pub fn add_manifest(&mut self, object: &Value, default_namespace: &str) -> Result<(), InputError> {
        if !unfinished::has_open_settings(object) {
            match self.add(object, default_namespace, Origin::Manifest) {
                Err(error) if unfinished::has_placeholder(error.field.find_in(object)) => {}
                added => return added,
            }
        }
        if let Some(kind) = ContextKind::of(object) {
            let (namespace, name) = identity(object, default_namespace);
            self.promises.add_one(kind, namespace, name);
        }
        Ok(())
    }

    /// Notes a manifest that the API server will refuse, in place of adding it.
    pub(in crate::cluster) fn refuse(&mut self, object: &Value, default_namespace: &str, complaint: String) {
        if let Some(kind) = ContextKind::of(object) {
            let (namespace, name) = identity(object, default_namespace);
            self.refused.add(kind, (namespace, name), object, complaint);
            self.applied.insert(kind, namespace, name);
        }
    }

    /// A claim that exists keeps its volume and class, whatever a manifest of it leaves out.
    fn add_claim(&mut self, object: &Value, namespace: &str, name: &str, origin: Origin) -> Result<(), InputError> {
        let is_new = origin == Origin::Manifest && json::text_at(object, "metadata.uid").is_empty();
        let metadata =
            ObjectMeta { annotations: json::read_field(object, path!(metadata.annotations))?, ..ObjectMeta::default() };
        let claim = Claim { metadata, spec: json::read_field(object, path!(spec))?, is_new };
        if !is_new || self.claims.get(namespace, name).is_none_or(|earlier| earlier.is_new) {
            self.claims.insert(namespace, name, claim);
        }
        Ok(())
    }

    pub(in crate::cluster) fn has(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        self.given.contains(kind, namespace, name)
    }

    /// Whether the API server refuses an object's manifest, and the releases deployed no earlier version.
    pub(in crate::cluster) fn is_never_made(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        self.refused.get(kind, namespace, name).is_some()
            && !self.earlier.as_ref().is_some_and(|earlier| earlier.has(kind, namespace, name))
    }

    /// Whether the releases deployed or promised an object before a change, and no manifest has it now.
    pub(in crate::cluster) fn is_removed(&self, kind: ContextKind, namespace: &str, name: &str) -> bool {
        let had =
            |earlier: &Self| earlier.has(kind, namespace, name) || earlier.promises.includes(kind, namespace, name);
        self.earlier.as_deref().is_some_and(had) && !self.applied.contains(kind, namespace, name)
    }

    /// What a claim will ask for, if the API server has yet to accept it.
    pub fn new_claim<'a>(&'a self, namespace: &str, used: &UsedClaim<'a>) -> Option<&'a v1::PersistentVolumeClaimSpec> {
        match self.claims.get(namespace, &used.name) {
            Some(claim) => claim.is_new.then_some(&claim.spec),
            None => used.template,
        }
    }

    pub fn free_volumes(&self) -> &FreeVolumes {
        self.free_volumes.get_or_init(|| FreeVolumes::of(self.volumes.values()))
    }

    /// The PersistentVolume behind a claim, if it was given and either side names the other.
    pub fn volume_of_claim(&self, namespace: &str, claim: &str) -> Option<&v1::PersistentVolume> {
        let bound = self.claims.get(namespace, claim).and_then(|claim| self.volumes.get(claim.spec.volume_name.text()));
        bound.or_else(|| self.volumes.get(self.reserved.get(namespace, claim)?)).map(Rc::as_ref)
    }
}

/// An object's namespace and name.
pub(crate) fn identity<'a>(object: &'a Value, default_namespace: &'a str) -> (&'a str, &'a str) {
    let namespace = Some(json::text_at(object, "metadata.namespace")).filter(|given| !given.is_empty());
    (namespace.unwrap_or(default_namespace), json::text_at(object, "metadata.name"))
}

/// Reads an object as v1, whatever its version. The beta versions of these kinds have the same fields.
fn read_any_version<T: serde::de::DeserializeOwned>(object: &Value) -> Result<T, InputError> {
    let mut object = object.clone();
    object.as_object_mut().map(|fields| fields.remove("apiVersion"));
    json::read(&object, FieldPath::ROOT)
}
