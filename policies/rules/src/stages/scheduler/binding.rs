//! The volume that a claim has or will get.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Request;
use crate::base::prelude::*;
use crate::base::{quantity, selector};
use crate::cluster::objects::free_volumes::{Lot, size_of};
use crate::cluster::objects::storage::{self, StorageClass};
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::model::pod::claims::{self, UsedClaim};

const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";

/// What a claim asks for.
#[derive(Clone, Copy)]
pub(super) struct ClaimRequest<'a> {
    pub spec: &'a v1::PersistentVolumeClaimSpec,
    /// The StorageClass. `None` leaves it to the default class.
    pub class: Option<&'a str>,
    /// Whether the claim is yet to be made.
    pub is_new: bool,
    /// Whether it says itself which node its volume is for, as the scheduler would.
    pub has_node: bool,
}

pub(super) enum Binding<'a> {
    /// The volume is promised to the claim, or the claim names a volume that is free.
    To(&'a v1::PersistentVolume),
    /// The claim names a volume that another claim has, or had.
    ToTaken(&'a v1::PersistentVolume, &'a v1::ObjectReference),
    /// The claim names a volume that does not exist.
    ToMissing(&'a str),
    /// The claim's class makes a volume, unless one that fits is free.
    Made(&'a str, &'a StorageClass),
    /// The claim needs an existing volume of this class.
    Static(&'a str, NoProvisioner),
    Unknown,
}

/// Why nothing makes a volume for a claim.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NoProvisioner {
    ClassIsMissing,
    NoDefaultClass,
    /// The claim asks for no class, or for one without a provisioner.
    ByChoice,
}

impl<'a> ClaimRequest<'a> {
    /// What the claim `name` asks for, which is `used` or its like in another replica. `None` if it was not given.
    pub fn of(request: Request<'a>, used: &UsedClaim<'a>, name: &str) -> Option<Self> {
        let wanted = |spec: &'a v1::PersistentVolumeClaimSpec, metadata: Option<&'a ObjectMeta>, is_new| {
            let named = &spec.storage_class_name;
            Self {
                spec,
                is_new,
                has_node: metadata.is_some_and(|it| it.annotations.entry_of(SELECTED_NODE).is_some()),
                class: metadata.map_or(named.as_deref(), |metadata| storage::class_of(metadata, named)),
            }
        };
        match request.cluster.objects.claims.get(request.pod.namespace(), name) {
            Some(claim) => Some(wanted(&claim.spec, Some(&claim.metadata), claim.is_new)),
            None => Some(wanted(used.template?, used.metadata, true)),
        }
    }

    pub fn size(&self) -> i128 {
        claims::requested_size(self.spec).map_or(0, quantity::milli)
    }

    /// The class that the claim has, or will be given. `None` if that is not known.
    pub fn effective_class(&self, cluster: &'a Cluster) -> Option<&'a str> {
        let classes = &cluster.objects.storage_classes;
        let has_none =
            || cluster.has_all(ContextKind::StorageClass, "") && !classes.values().any(StorageClass::is_default);
        self.class.or_else(|| cluster.objects.default_class()).or_else(|| has_none().then_some(""))
    }

    pub fn binding(&self, Request { pod, cluster, .. }: Request<'a>, name: &str) -> Binding<'a> {
        let (objects, namespace) = (&cluster.objects, pod.namespace());
        // A claim that is yet to be made gets a new uid. Without a list of the claims, it may exist after all.
        let is_for_earlier_claim = |volume: &v1::PersistentVolume| {
            let is_released = volume.status.as_ref().is_some_and(|status| status.phase.text() == "Released");
            self.is_new
                && holder_of(volume).is_some_and(|holder| holder.uid.given().is_some())
                && (is_released || cluster.has_all(ContextKind::PersistentVolumeClaim, namespace))
        };
        if let Some(named) = self.spec.volume_name.given() {
            let Some(volume) = objects.volumes.get(named).map(|volume| &**volume) else {
                let is_missing = cluster.presence(ContextKind::PersistentVolume, namespace, named) == Presence::Missing;
                return if self.is_new && is_missing { Binding::ToMissing(named) } else { Binding::Unknown };
            };
            let is_other = |holder: &&v1::ObjectReference| {
                (holder.namespace.text(), holder.name.text()) != (namespace, name) || is_for_earlier_claim(volume)
            };
            let other = holder_of(volume).filter(|_| self.is_new).filter(is_other);
            return other.map_or(Binding::To(volume), |holder| Binding::ToTaken(volume, holder));
        }
        let promised = objects.volume_of_claim(namespace, name);
        if let Some(volume) = promised.filter(|volume| self.misfit(volume).is_none() && !is_for_earlier_claim(volume)) {
            return Binding::To(volume);
        }
        let class = match self.effective_class(cluster) {
            Some("") if self.class.is_none() => return Binding::Static("", NoProvisioner::NoDefaultClass),
            Some(class) => class,
            None => return Binding::Unknown,
        };
        match objects.storage_classes.get(class) {
            Some(given) if given.makes_volumes() => Binding::Made(class, given),
            None if !class.is_empty() => match cluster.presence(ContextKind::StorageClass, "", class) {
                Presence::Missing => Binding::Static(class, NoProvisioner::ClassIsMissing),
                _ => Binding::Unknown,
            },
            _ => Binding::Static(class, NoProvisioner::ByChoice),
        }
    }

    /// The free volumes of a class that the claim can have, in lots that are not empty.
    pub fn fitting(&self, cluster: &'a Cluster, class: &str) -> impl Iterator<Item = &'a Lot> + use<'a> {
        let (wanted, size) = (*self, self.size());
        let lots = cluster.objects.free_volumes().lots(class, self.spec.selector.as_ref()).into_iter();
        lots.filter_map(move |lot| {
            let large = lot.get(lot.partition_point(|volume| size_of(volume) < size)..)?;
            wanted.misfit(large.first()?).is_none().then_some(large)
        })
    }

    /// Why the claim cannot have this volume, its class aside.
    pub fn misfit(&self, volume: &v1::PersistentVolume) -> Option<&'static str> {
        let spec = volume.spec.as_ref()?;
        let is_block = |mode: &Option<String>| mode.text() == "Block";
        let is_selected = |selector| selector::matches(selector, |key| volume.metadata.labels.entry_of(key));
        if size_of(volume) < self.size() {
            Some("is too small")
        } else if !self.spec.access_modes.items().iter().all(|mode| spec.access_modes.items().contains(mode)) {
            Some("lacks an access mode that the claim asks for")
        } else if is_block(&spec.volume_mode) != is_block(&self.spec.volume_mode) {
            Some("has another volumeMode")
        } else if self.spec.volume_name.given().is_none()
            && spec.claim_ref.is_none()
            && !self.spec.selector.as_ref().is_none_or(is_selected)
        {
            Some("does not match the claim's selector")
        } else {
            None
        }
    }
}

/// The claim that a volume is promised or bound to.
pub(super) fn holder_of(volume: &v1::PersistentVolume) -> Option<&v1::ObjectReference> {
    volume.spec.as_ref()?.claim_ref.as_ref()
}

/// The nodes that a claim's volume can be used on, as terms of which one must match. `None` for any node.
pub(super) fn reach_of(request: Request, used: &UsedClaim) -> Option<Vec<v1::NodeSelectorTerm>> {
    let wanted = ClaimRequest::of(request, used, &used.name)?;
    let fitting = |class| wanted.fitting(request.cluster, class).filter_map(|lot| Some(&**lot.first()?));
    let (volumes, mut terms): (Vec<_>, _) = match wanted.binding(request, &used.name) {
        Binding::To(volume) => (vec![volume], Vec::new()),
        Binding::Made(name, class) if !class.allowed_topologies.is_empty() => {
            (fitting(name).collect(), class.allowed_topologies.iter().map(as_node_term).collect())
        }
        Binding::Static(name, why) if has_all_volumes(request, why) => (fitting(name).collect(), Vec::new()),
        _ => return None,
    };
    for volume in volumes {
        terms.extend_from_slice(terms_of(volume)?);
    }
    (!terms.is_empty()).then_some(terms)
}

/// The terms of which a node must match one to use the volume. `None` for any node.
pub(super) fn terms_of(volume: &v1::PersistentVolume) -> Option<&[v1::NodeSelectorTerm]> {
    Some(&volume.spec.as_ref()?.node_affinity.as_ref()?.required.as_ref()?.node_selector_terms)
}

/// Whether the given volumes are taken to be all.
///
/// Whoever counts on a volume that exists says so. A claim that counted on a class has only those that were given.
pub(super) fn has_all_volumes(request: Request, why: NoProvisioner) -> bool {
    why != NoProvisioner::ByChoice || request.cluster.has_all(ContextKind::PersistentVolume, request.pod.namespace())
}

fn as_node_term(term: &v1::TopologySelectorTerm) -> v1::NodeSelectorTerm {
    let requirement = |it: &v1::TopologySelectorLabelRequirement| v1::NodeSelectorRequirement {
        key: it.key.clone(),
        operator: "In".into(),
        values: Some(it.values.clone()),
    };
    let expressions = term.match_label_expressions.items().iter().map(requirement).collect();
    v1::NodeSelectorTerm { match_expressions: Some(expressions), match_fields: None }
}
