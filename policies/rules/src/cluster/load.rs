//! Reads a cluster's description, one object at a time.

use alloc::rc::Rc;

use podfate_api::NodeImage;
use serde_json::Value;

use super::nodes::described::{Described, is_odd_node};
use super::nodes::description::Description;
use super::nodes::node_images::Union;
use super::nodes::residents::{Extremes, PendingResident};
use super::objects::peers::Peers;
use super::objects::store::{Objects, Origin, identity};
use super::placement::room::SmallestNode;
use super::remarks::Remarks;
use super::{Assumptions, Cluster, Roster};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::model::kinds::{KINDS, group_and_kind};
use crate::model::pod::Pod;
use crate::model::versions::Version;

#[derive(Default)]
pub(crate) struct Loader {
    assumptions: Assumptions,
    extremes: Extremes,
    nodes: Description,
    objects: Objects,
    residents: BTreeMap<String, BTreeMap<(String, String), PendingResident>>,
    peers: Peers,
    remarks: Remarks,
}

impl Loader {
    /// `roster` has the nodes that were read ahead.
    pub fn new(assumptions: Assumptions, roster: Roster) -> Self {
        Self { assumptions, nodes: Description::new(roster), ..Self::default() }
    }

    pub fn set_node_images(&mut self, images: &[NodeImage]) {
        self.objects.node_images = Union::of(images).agreed();
    }

    pub fn has_nodes(&self) -> bool {
        self.nodes.has_nodes()
    }

    /// An object of the cluster other than a Pod. Of two with one kind and name, the later wins. Gives the fault of
    /// an object that is set aside.
    pub fn add(&mut self, object: &Value, default_namespace: &str) -> Result<Option<InputError>, InputError> {
        let (name, kind) = (json::text_at(object, "metadata.name"), group_and_kind(object).1);
        let described = match Described::read(object) {
            Err(fault) if is_odd_node(object) => {
                self.remarks.set_aside(kind, name.into(), &fault);
                return Ok(Some(fault));
            }
            described => described?,
        };
        if let Some(Described::Pool(pool)) = &described
            && self.nodes.written.get(name).is_some_and(|earlier| earlier != pool)
        {
            self.remarks.replace_pool(name);
        }
        match described {
            Some(described) => self.nodes.add(described, kind, name)?,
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
    ///
    /// The description comes with it if the cluster can take changes: if it has only what a webhook watches.
    pub fn finish(mut self, version: Version) -> (Cluster, Option<Description>) {
        let remarks = self.remarks.findings();
        let takes_changes = self.nodes.written.is_empty() && self.residents.is_empty() && remarks.is_empty();
        let (api, pools) = self.nodes.settle(version, !self.objects.images.is_empty());
        let residents = self.residents.into_iter().filter_map(|(node, pods)| {
            let pool = pools.iter().find(|pool| pool.node(&node).is_some()).or(pools.first())?;
            Some((node, pods.into_values().map(|pod| pod.settle(&pool.machine.kubelet)).collect()))
        });
        let residents = Rc::new(residents.collect());
        let cluster = Cluster {
            api,
            api_is_known: self.nodes.knows_the_api(),
            smallest_node: SmallestNode::of(&pools),
            pools,
            objects: Rc::new(self.objects),
            policies: Rc::default(),
            assumptions: self.assumptions,
            enforced_everywhere: None,
            trusts_only_what_lasts: false,
            remarks,
            peers: Rc::new(self.peers),
            neighbours: Rc::default(),
            autoscaler: self.nodes.autoscaler.take(),
            residents,
        };
        (cluster, takes_changes.then_some(self.nodes))
    }
}
