//! Reads a cluster's description, one object at a time.

use alloc::rc::Rc;

use podfate_api::NodeImage;
use serde_json::Value;

use super::nodes::autoscaler::Autoscaler;
use super::nodes::described::{Described, is_odd_node};
use super::nodes::kinds::{ControlPlaneSpec, Facts, KubeletConfig, NodeObject, NodePoolSpec};
use super::nodes::node_images::Union;
use super::nodes::pools::Grouper;
use super::nodes::residents::{Extremes, PendingResident};
use super::nodes::split::split;
use super::nodes::{karpenter, own_labels, stock, written};
use super::objects::peers::Peers;
use super::objects::store::{Objects, Origin, identity};
use super::remarks::Remarks;
use super::{Assumptions, Cluster, Growth};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::kinds::{KINDS, group_and_kind};
use crate::model::pod::Pod;
use crate::model::versions::{GateSettings, KubeComponent, Version};

#[derive(Default)]
pub(crate) struct Loader {
    assumptions: Assumptions,
    extremes: Extremes,
    nodes: BTreeMap<String, NodeObject>,
    facts: BTreeMap<String, Facts>,
    pools: BTreeMap<String, NodePoolSpec>,
    karpenter: karpenter::Setup,
    config: Option<KubeletConfig>,
    control_plane: Option<ControlPlaneSpec>,
    autoscaler: Option<Autoscaler>,
    objects: Objects,
    residents: BTreeMap<String, BTreeMap<(String, String), PendingResident>>,
    peers: Peers,
    remarks: Remarks,
}

impl Loader {
    pub fn new(assumptions: Assumptions) -> Self {
        Self { assumptions, ..Self::default() }
    }

    pub fn set_node_images(&mut self, images: &[NodeImage]) {
        self.objects.node_images = Union::of(images).agreed();
    }

    pub fn has_nodes(&self) -> bool {
        !(self.nodes.is_empty() && self.pools.is_empty() && self.karpenter.node_pools.is_empty())
    }

    /// An object of the cluster other than a Pod. Of two with one kind and name, the later wins. Gives the fault of
    /// an object that is set aside.
    pub fn add(&mut self, object: &Value, default_namespace: &str) -> Result<Option<InputError>, InputError> {
        let (name, kind) = (json::text_at(object, "metadata.name").to_owned(), group_and_kind(object).1);
        let described = match Described::read(object) {
            Err(fault) if is_odd_node(object) => {
                self.remarks.set_aside(kind, name, &fault);
                return Ok(Some(fault));
            }
            described => described?,
        };
        match described {
            Some(Described::Node(node)) => _ = self.nodes.insert(name, node),
            Some(Described::Facts(facts)) => _ = self.facts.insert(name, facts),
            Some(Described::Pool(pool)) => {
                if self.pools.get(&name).is_some_and(|earlier| *earlier != pool) {
                    self.remarks.replace_pool(&name);
                }
                self.pools.insert(name, pool);
            }
            Some(Described::KarpenterPool(pool)) => _ = self.karpenter.node_pools.insert(name, pool),
            Some(Described::NodeClass(class)) => _ = self.karpenter.classes.insert((kind.into(), name), class),
            Some(Described::Autoscaler(autoscaler)) => self.autoscaler = Some(autoscaler),
            Some(Described::ControlPlane(spec)) => self.control_plane = Some(spec),
            Some(Described::Config(config)) if self.config.as_ref().is_some_and(|first| *first != config) => {
                let message =
                    "a second, different KubeletConfiguration; put each in its NodePool's or NodeFacts' spec.kubelet";
                return Err(InputError::new(FieldPath::ROOT, message));
            }
            Some(Described::Config(config)) => self.config = Some(config),
            None => self.objects.add(object, default_namespace, Origin::Cluster)?,
        }
        Ok(None)
    }

    /// Notes that the cluster has this object, if it is a workload.
    pub fn note_existing(&mut self, object: &Value, default_namespace: &str) {
        let kind = group_and_kind(object).1;
        if KINDS.iter().any(|known| known.name == kind) {
            let (namespace, name) = identity(object, default_namespace);
            self.peers.existing.insert((namespace.into(), kind.into(), name.into()));
        }
    }

    /// An object among the checked manifests, other than a Pod.
    pub fn add_manifest(&mut self, object: &Value, default_namespace: &str) -> Result<(), InputError> {
        self.objects.add_manifest(object, default_namespace)
    }

    /// An object that the releases deployed before a change. Call it before [`Self::add_manifest`].
    pub fn add_earlier(&mut self, object: &Value, default_namespace: &str) {
        // The earlier version may have been unreadable.
        _ = self.objects.earlier.get_or_insert_default().add_manifest(object, default_namespace);
    }

    /// A manifest that the API server will refuse, with its complaint.
    pub fn add_refused(&mut self, object: &Value, default_namespace: &str, complaint: String) {
        self.objects.refuse(object, default_namespace, complaint);
    }

    /// A stored pod, with its defaults. It counts if it is on a node and has not ended.
    pub fn add_pod(&mut self, pod: Pod) {
        let Some(node) = pod.spec.node_name.given() else { return };
        self.peers.schedulers.extend(pod.spec.scheduler_name.clone());
        if !pod.is_terminal() {
            if self.assumptions.complete {
                self.peers.add_labels_of(&pod);
            }
            let on_node = self.residents.entry(node.into()).or_default();
            on_node.insert((pod.namespace().into(), pod.name().into()), PendingResident::new(pod, &self.extremes));
        }
    }

    /// Builds the cluster. `version` is that of the stock node, and of nodes that state none.
    pub fn finish(mut self, version: Version) -> Cluster {
        let config = self.config.as_ref();
        let all_facts = self.facts.values().chain(self.pools.values().map(|pool| &pool.facts));
        let api_gates: GateSettings = all_facts.flat_map(|facts| facts.api_server_feature_gates.clone()).collect();

        let only_facts = !self.has_nodes();
        if only_facts {
            for name in self.facts.keys() {
                self.nodes.entry(name.clone()).or_default().metadata.name.clone_from(name);
            }
        }
        let mut pools = written::pools(self.pools, &self.facts, config, version);
        let mut grouper = Grouper::default();
        let own_keys = own_labels::keys(self.nodes.values());
        for (name, node) in self.nodes {
            let (mut machine, mut member) = split(node, self.facts.remove(&name).unwrap_or_default(), config, version);
            own_labels::hand_over(&own_keys, &mut machine, &mut member);
            machine.has_any_labels = only_facts;
            grouper.add(machine, member);
        }
        pools.extend(grouper.finish(None, &pools));
        if only_facts {
            pools.iter_mut().for_each(|pool| pool.growth = Growth::Uncounted);
        }
        let of_new_nodes = self.control_plane.as_ref().and_then(|plane| plane.version).unwrap_or(version);
        // Only facts about images make one architecture differ from another.
        pools.extend(self.karpenter.pools(&pools, config, of_new_nodes, !self.objects.images.is_empty()));
        pools.sort_by(|a, b| a.name.cmp(&b.name));
        if pools.is_empty() {
            pools = stock::pools(config, version);
        }

        let newest = pools.iter().map(|pool| pool.machine.kubelet.version).max().unwrap_or(version);
        let api_is_known = self.control_plane.is_some();
        let plane = self.control_plane.unwrap_or(ControlPlaneSpec { version: None, feature_gates: api_gates });
        let residents = self.residents.into_iter().filter_map(|(node, pods)| {
            let pool = pools.iter().find(|pool| pool.node(&node).is_some()).or(pools.first())?;
            Some((node, pods.into_values().map(|pod| pod.settle(&pool.machine.kubelet)).collect()))
        });
        let residents = Rc::new(residents.collect());
        Cluster {
            api: KubeComponent::new(plane.version.unwrap_or(newest), plane.feature_gates),
            api_is_known,
            pools,
            objects: Rc::new(self.objects),
            policies: Rc::default(),
            assumptions: self.assumptions,
            enforced_everywhere: None,
            trusts_only_what_lasts: false,
            remarks: self.remarks.findings(),
            peers: Rc::new(self.peers),
            neighbours: Rc::default(),
            autoscaler: self.autoscaler,
            residents,
        }
    }
}
