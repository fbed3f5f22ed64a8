//! What is known of a cluster: its API server, its nodes as pools, and the objects that pods refer to.

pub(crate) mod addresses;
mod load;
mod node_context;
pub(crate) mod nodes;
pub(crate) mod objects;
pub(crate) mod placement;
mod remarks;
pub(crate) mod snapshot;

use alloc::rc::Rc;

use crate::base::prelude::*;
use crate::model::Finding;
use crate::model::pod::{ContainerRef, Pod, StoredPod};
use crate::model::versions::KubeComponent;
pub(crate) use load::Loader;
pub(crate) use node_context::NodeContext;
pub(crate) use nodes::kinds::Os;
pub(crate) use nodes::node::{Machine, Node, Support};
pub(crate) use nodes::pools::{Growth, Pool};
use nodes::residents::Resident;
pub(crate) use nodes::split::HOSTNAME_LABEL;
pub(crate) use nodes::upgrade::DEFAULT_THROTTLING_FACTOR;
pub(crate) use objects::assumptions::{Assumptions, Missing};
pub(crate) use objects::context_kinds::ContextKind;
pub(crate) use objects::data::Data;
pub(crate) use objects::presence::Presence;
pub(crate) use objects::store::{NAMESPACE_NAME_LABEL, Objects, Origin, context_kinds};

pub(crate) const RULES: &[&crate::model::Rule] =
    &[&objects::assumptions::ASSUMED, &remarks::POOL_REPLACED, &remarks::SET_ASIDE];

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub api: KubeComponent,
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
    pub peers: Rc<objects::peers::Peers>,
    autoscaler: Option<nodes::autoscaler::Autoscaler>,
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

    pub fn image_facts(&self, pod: &StoredPod, container: ContainerRef) -> Option<&objects::images::ImageFacts> {
        let name =
            pod.canonical_image(container).ok().filter(|name| name.contains('@') || !self.trusts_only_what_lasts)?;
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
