//! What is known of a cluster: its API server, its nodes as pools, and the objects that pods refer to.

pub(crate) mod addresses;
mod assumptions;
mod autoscaler;
mod context_kinds;
mod data;
mod described;
pub(crate) mod facts;
pub(crate) mod images;
mod inventory;
mod karpenter;
pub(crate) mod kinds;
mod load;
pub(crate) mod namespace_policy;
mod node;
pub(crate) mod node_images;
mod objects;
mod own_labels;
pub(crate) mod peers;
pub(crate) mod placement;
mod pool_names;
mod pools;
mod presence;
mod promises;
mod remarks;
pub(crate) mod residents;
mod site;
pub(crate) mod snapshot;
mod split;
mod stock;
pub(crate) mod storage;
pub(crate) mod subordinate_ids;
pub(crate) mod survey;
mod trim;
mod unfinished;
mod upgrade;
mod written;

use alloc::rc::Rc;

pub(crate) use assumptions::{Assumptions, Missing};
pub(crate) use context_kinds::ContextKind;
pub(crate) use data::Data;
pub(crate) use kinds::Os;
pub(crate) use load::Loader;
pub(crate) use node::{Machine, Node, Support};
pub(crate) use objects::{NAMESPACE_NAME_LABEL, Objects, Origin, context_kinds};
pub(crate) use pools::{Growth, Pool};
pub(crate) use presence::Presence;
use residents::Resident;
pub(crate) use site::Site;
pub(crate) use split::HOSTNAME_LABEL;
pub(crate) use upgrade::DEFAULT_THROTTLING_FACTOR;

use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::{Pod, Slot, StoredPod};
use crate::model::versions::Release;

pub(crate) const RULES: &[&crate::model::Rule] = &[&assumptions::ASSUMED, &remarks::POOL_REPLACED, &remarks::SET_ASIDE];

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub api: Release,
    /// Whether a ControlPlane was given. Otherwise `api` is a guess from the kubelets.
    pub api_is_known: bool,
    /// Never empty: without nodes these are the stock pools.
    pub pools: Vec<Pool>,
    pub objects: Rc<Objects>,
    pub assumptions: Assumptions,
    /// A Pod Security level that `what-if` supposes every namespace to enforce.
    pub enforced_everywhere: Option<String>,
    /// Whether rules must do without what may change before a pod starts: the image behind a tag, and what a
    /// ConfigMap, a Secret or a host's folder holds.
    pub trusts_only_what_lasts: bool,
    /// What is wrong with the description itself.
    pub remarks: Vec<Finding>,
    pub peers: Rc<peers::Peers>,
    autoscaler: Option<autoscaler::Autoscaler>,
    residents: Rc<BTreeMap<String, Vec<Resident>>>,
}

impl Cluster {
    pub fn is_stock(&self) -> bool {
        self.pools.iter().all(|pool| pool.machine.is_stock)
    }

    pub fn node(&self, name: &str) -> Option<(&Pool, Node<'_>)> {
        self.pools.iter().find_map(|pool| Some((pool, pool.node(name)?)))
    }

    pub fn residents(&self, node: &str) -> &[Resident] {
        self.residents.get(node).map_or(&[], Vec::as_slice)
    }

    pub fn image_facts(&self, pod: &StoredPod, slot: Slot) -> Option<&images::ImageFacts> {
        let name = pod.canonical_image(slot).ok().filter(|name| name.contains('@') || !self.trusts_only_what_lasts)?;
        self.objects.images.get(name)
    }

    /// The pod's runtime handler: empty for the default one, `None` if its RuntimeClass was not given.
    pub fn handler(&self, pod: &Pod) -> Option<&str> {
        match pod.spec.runtime_class_name.given() {
            Some(class) => self.objects.runtime_classes.get(class).map(|class| class.handler.as_str()),
            None => Some(""),
        }
    }
}
