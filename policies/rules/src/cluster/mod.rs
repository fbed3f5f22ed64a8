//! What is known of a cluster: its API server, its nodes as pools, and the objects that pods refer to.

pub(crate) mod addresses;
pub(crate) mod environment;
mod load;
pub(crate) mod neighbours;
mod node_context;
pub(crate) mod nodes;
pub(crate) mod objects;
pub(crate) mod placement;
pub(crate) mod policies;
mod remarks;
pub(crate) mod snapshot;
mod update;

use alloc::rc::Rc;

pub(crate) use self::load::Loader;
pub(crate) use self::node_context::NodeContext;
pub(crate) use self::nodes::description::Description;
pub(crate) use self::nodes::kinds::Os;
pub(crate) use self::nodes::node::{Machine, Node, Support};
pub(crate) use self::nodes::pool::{Growth, Pool};
use self::nodes::residents::Resident;
pub(crate) use self::nodes::roster::Roster;
pub(crate) use self::nodes::upgrade::DEFAULT_THROTTLING_FACTOR;
pub(crate) use self::objects::assumptions::Assumptions;
pub(crate) use self::objects::context_kinds::{ContextKind, Fetched, Watch};
pub(crate) use self::objects::data::Data;
pub(crate) use self::objects::presence::Presence;
pub(crate) use self::objects::store::{NAMESPACE_NAME_LABEL, Objects, Origin, context_kinds, identity};
use crate::base::prelude::*;
use crate::model::Finding;
pub(crate) use crate::model::pod::placement::HOSTNAME_LABEL;
use crate::model::pod::{ContainerRef, Pod, StoredPod};
use crate::model::versions::KubeComponent;

pub(crate) const RULES: &[&crate::model::Rule] =
    &[&objects::assumptions::ASSUMED, &remarks::POOL_REPLACED, &remarks::SET_ASIDE];

#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub api: KubeComponent,
    /// Whether a ControlPlane was given. Otherwise `api` is a guess from the kubelets.
    pub api_is_known: bool,
    /// The node pools, sorted by name. Never empty: without nodes these are the stock pools.
    pub pools: Vec<Pool>,
    pub smallest_node: placement::room::SmallestNode,
    pub objects: Rc<Objects>,
    pub policies: Rc<policies::Policies>,
    pub assumptions: Assumptions,
    /// A Pod Security level that `what-if` supposes every namespace to enforce.
    pub enforced_everywhere: Option<String>,
    /// Whether rules must do without what may change before a pod starts: the image behind a tag, and what a
    /// ConfigMap, a Secret or a host's folder holds.
    pub trusts_only_what_lasts: bool,
    /// What is wrong with the description itself.
    pub remarks: Vec<Finding>,
    pub peers: Rc<objects::peers::Peers>,
    pub neighbours: Rc<neighbours::Neighbours>,
    autoscaler: Option<nodes::autoscaler::Autoscaler>,
    residents: Rc<BTreeMap<String, Vec<Resident>>>,
}

impl Cluster {
    pub fn is_stock(&self) -> bool {
        self.pools.iter().all(|pool| pool.machine.is_stock)
    }

    /// The names of the groups that an autoscaler may add and nobody described. `None` if it can add none.
    pub fn pools_to_come(&self) -> Option<Vec<&str>> {
        self.autoscaler.as_ref().filter(|_| !self.assumptions.complete)?.undescribed_groups(&self.pools)
    }

    /// The kinds that a snapshot failed to list for workloads in `namespaces`.
    pub fn unread_kinds(&self, namespaces: &[String]) -> BTreeSet<&str> {
        self.objects.inventory.unread_kinds(namespaces)
    }

    pub fn node(&self, name: &str) -> Option<(&Pool, Node<'_>)> {
        self.pools.iter().find_map(|pool| Some((pool, pool.node(name)?)))
    }

    pub fn residents(&self, node: &str) -> &[Resident] {
        self.residents.get(node).map_or(&[], Vec::as_slice)
    }

    pub fn image_facts(&self, pod: &StoredPod, container: ContainerRef) -> Option<&objects::images::ImageFacts> {
        self.facts_of_image(pod.canonical_image(container).ok()?)
    }

    /// The same for an image's canonical name.
    pub fn facts_of_image(&self, name: &str) -> Option<&objects::images::ImageFacts> {
        self.objects.images.get(name).filter(|_| name.contains('@') || !self.trusts_only_what_lasts)
    }

    /// The pod's runtime handler: empty for the default one, `None` if its RuntimeClass was not given.
    pub fn handler(&self, pod: &Pod) -> Option<&str> {
        match pod.spec.runtime_class_name.given() {
            Some(class) => self.objects.runtime_classes.get(class).map(|class| class.handler.as_str()),
            None => Some(""),
        }
    }
}
