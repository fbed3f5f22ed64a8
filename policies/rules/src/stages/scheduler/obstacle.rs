//! What keeps a pod from a pool, even when its nodes hold nothing but their DaemonSets.

use super::beside::{Beside, Conflict};
use super::{Request, binding};
use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::cluster::nodes::kinds::Taint;
use crate::cluster::placement::affinity::{self, Mismatch};
use crate::cluster::placement::{features, room, taints};
use crate::cluster::{Cluster, HOSTNAME_LABEL, Node, Pool};
use crate::model::pod::placement::{self, pod_terms, required_terms};
use crate::model::pod::{Pod, claims, resources};
use crate::model::versions::Gate;

pub(super) enum Obstacle<'a> {
    Labels(Mismatch<'a>),
    Taint(&'a Taint),
    Size(room::Shortage),
    Feature(&'a features::Need),
    /// The nodes lack the label by which the pod is spread, or joins others.
    Topology(&'a str, &'a FieldPath),
    Volume(&'a VolumeReach),
    /// The DaemonSets' pods, which every node has, are in the way.
    Daemons(Conflict<'a>),
}

pub(super) struct VolumeReach {
    pub claim: String,
    pub field: FieldPath,
    pub terms: Vec<v1::NodeSelectorTerm>,
    /// The labels and fields that the terms look at.
    keys: BTreeSet<String>,
    /// Whether it is that of one replica, and the others have theirs.
    is_of_one_replica: bool,
}

/// What a pod needs of a node.
pub(super) struct Needs<'a> {
    pub pod: &'a Pod,
    pub requests: Amounts,
    /// Whether an empty node of every pool has room for those.
    fits_anywhere: bool,
    topology_keys: Vec<(&'a str, FieldPath)>,
    volumes: Vec<VolumeReach>,
    /// `None` where other pods do not matter.
    beside: Option<Beside<'a>>,
    features: Vec<features::Need>,
}

impl<'a> Needs<'a> {
    pub fn of(request: Request<'a>) -> Self {
        let Request { workload, pod, cluster } = request;
        let spread = strict_spread(pod).map(|(field, it)| (it.topology_key.as_str(), path!(field, topologyKey)));
        let joined = pod_terms(pod).into_iter().filter(|it| !it.is_anti && it.weight.is_none());
        let joined = joined.map(|it| (it.term.topology_key.as_str(), path!(it.path(), topologyKey)));
        let volumes = claims::used(workload, pod).into_iter().filter_map(|used| {
            let terms = binding::reach_of(request, &used)?;
            let is_bound =
                |it: binding::ClaimRequest| matches!(it.binding(request, &used.name), binding::Binding::To(_));
            let is_of_one_replica =
                used.template.is_some() && binding::ClaimRequest::of(request, &used, &used.name).is_some_and(is_bound);
            let keys = BTreeSet::from_iter(terms.iter().flat_map(placement::requirements).map(|it| &it.key));
            let keys = keys.into_iter().cloned().collect();
            Some(VolumeReach { terms, keys, is_of_one_replica, claim: used.name, field: used.source })
        });
        let requests = of_nodes(resources::footprint(pod.container_requests.clone(), pod, &cluster.api), cluster);
        Self {
            pod,
            fits_anywhere: cluster.smallest_node.holds(&requests),
            requests,
            topology_keys: spread.chain(joined).filter(|(key, _)| *key != HOSTNAME_LABEL).collect(),
            volumes: volumes.collect(),
            beside: Some(Beside::of(request)),
            features: features::needs(pod, &cluster.api),
        }
    }

    /// What every replica needs, which leaves out the volumes that are bound to one of them.
    pub fn of_any_replica(request: Request<'a>) -> Self {
        let mut needs = Self::of(request);
        needs.volumes.retain(|volume| !volume.is_of_one_replica);
        needs
    }

    /// What a DaemonSet's controller looks at.
    pub fn of_daemon(pod: &'a Pod) -> Self {
        Self {
            pod,
            requests: Amounts::new(),
            fits_anywhere: false,
            topology_keys: Vec::new(),
            volumes: Vec::new(),
            beside: None,
            features: Vec::new(),
        }
    }

    /// The first one, if there is any.
    pub fn obstacle<'b>(&'b self, pool: &'b Pool) -> Option<Obstacle<'b>> {
        let (pod, node) = (self.pod, pool.typical_node());
        if let Some(obstacle) = self.label_obstacle(pool) {
            return Some(obstacle);
        }
        if let Some(taint) = taints::barring(pod, pool) {
            return Some(Obstacle::Taint(taint));
        }
        if let Some(shortage) =
            (!self.fits_anywhere).then(|| room::shortages(&self.requests, node, &[])).into_iter().flatten().next()
        {
            return Some(Obstacle::Size(shortage));
        }
        let undeclared = self.features.iter().find(|need| need.is_declared(node) == Some(false));
        undeclared.map(Obstacle::Feature).or_else(|| {
            let (beside, daemons) = self.beside.map(|it| (it, it.on_pool(pool))).filter(|(_, all)| !all.is_empty())?;
            beside.conflict(&self.requests, node, &daemons).map(Obstacle::Daemons)
        })
    }

    /// Whether the pod selects by what differs from one of the pool's nodes to the next.
    pub fn tells_nodes_apart(&self, pool: &Pool) -> bool {
        let (topology, of_volumes) = (self.topology_keys.iter(), self.volumes.iter().flat_map(|it| &it.keys));
        let mut keys =
            placement::keys(self.pod).chain(topology.map(|(key, _)| *key)).chain(of_volumes.map(String::as_str));
        !pool.members.is_empty() && keys.any(|key| pool.varies_in(key))
    }

    /// Why a pool's labels rule the pod out. One node that matches is enough.
    fn label_obstacle<'b>(&'b self, pool: &'b Pool) -> Option<Obstacle<'b>> {
        if !self.tells_nodes_apart(pool) {
            return self.node_obstacle(pool, pool.typical_node());
        }
        let of_all = |nodes: &mut dyn Iterator<Item = Node>| {
            let mut last = None;
            for node in nodes {
                last = Some(self.node_obstacle(pool, node)?);
            }
            last
        };
        match self.named_values(pool) {
            Some(named) => of_all(&mut pool.distinct_nodes(&named)),
            None => of_all(&mut pool.nodes()),
        }
    }

    /// The values that the labels of a pool's nodes are compared with. `None` if they are compared as numbers.
    fn named_values(&self, pool: &Pool) -> Option<BTreeSet<&str>> {
        let selected = self.pod.spec.node_selector.entries().filter(|(key, _)| pool.varies_in(key));
        let mut named = BTreeSet::from_iter(selected.map(|(_, value)| value.as_str()));
        let terms = required_terms(self.pod).into_iter().flatten().chain(self.volumes.iter().flat_map(|it| &it.terms));
        for requirement in terms.flat_map(placement::requirements).filter(|it| pool.varies_in(&it.key)) {
            (!matches!(requirement.operator.as_str(), "Gt" | "Lt")).then_some(())?;
            named.extend(requirement.values.items().iter().map(String::as_str));
        }
        Some(named)
    }

    /// Why one node's labels rule the pod out.
    pub fn node_obstacle(&self, pool: &Pool, node: Node) -> Option<Obstacle<'_>> {
        self.placement_obstacle(node).or_else(|| self.volume_obstacle(pool, node))
    }

    fn placement_obstacle(&self, node: Node) -> Option<Obstacle<'_>> {
        affinity::mismatch(self.pod, node).map(Obstacle::Labels).or_else(|| {
            let (key, field) = self.topology_keys.iter().find(|(key, _)| !affinity::may_have(node, key))?;
            Some(Obstacle::Topology(key, field))
        })
    }

    fn volume_obstacle(&self, pool: &Pool, node: Node) -> Option<Obstacle<'_>> {
        // A node that nobody named may be the one that a local volume is on.
        let may_be_unnamed = |term: &v1::NodeSelectorTerm| {
            let is_by_name = |it: &v1::NodeSelectorRequirement| it.key == HOSTNAME_LABEL;
            node.choices.is_none() && pool.has_unnamed_nodes() && term.match_expressions.items().iter().any(is_by_name)
        };
        let is_usable = |volume: &&VolumeReach| {
            volume.terms.iter().any(|term| affinity::term_matches(term, node) || may_be_unnamed(term))
        };
        let terms = self.volumes.iter().map(|volume| volume.terms.as_slice());
        let apart = || self.volumes.get(affinity::first_apart(self.pod, terms, node)?);
        self.volumes.iter().find(|volume| !is_usable(volume)).or_else(apart).map(Obstacle::Volume)
    }
}

/// The spread constraints that the scheduler must meet, each with its field.
pub(super) fn strict_spread(pod: &Pod) -> impl Iterator<Item = (FieldPath, &v1::TopologySpreadConstraint)> {
    let all = pod.spec.topology_spread_constraints.items().iter().enumerate();
    let strict = all.filter(|(_, constraint)| constraint.when_unsatisfiable == "DoNotSchedule");
    strict.map(|(index, constraint)| (path!(spec.topologySpreadConstraints[index]), constraint))
}

/// The requests that a node's own size must cover. A DeviceClass may serve an extended resource that no node lists.
fn of_nodes(mut requests: Amounts, cluster: &Cluster) -> Amounts {
    if !cluster.objects.device_resources.is_empty() && cluster.api.enables(Gate::DRAExtendedResource) {
        let is_listed = |name: &str| cluster.pools.iter().any(|pool| pool.typical_node().allocatable(name) > Some(0));
        requests.retain(|name, _| !cluster.objects.device_resources.contains(name) || is_listed(name));
    }
    requests
}
