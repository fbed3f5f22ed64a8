//! The neighbours that a pod has to make do with, and how they get in its way.

use super::Request;
use super::terms::Revision;
use crate::base::prelude::*;
use crate::base::quantity::{Amounts, Milli};
use crate::cluster::neighbours::Neighbour;
use crate::cluster::nodes::residents::{host_ports, ports_conflict};
use crate::cluster::{Cluster, Node, Pool};
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::pod::placement::HOSTNAME_LABEL;

/// One pod's view of the other workloads.
#[derive(Clone, Copy)]
pub(super) struct Beside<'a> {
    pod: &'a Pod,
    pub cluster: &'a Cluster,
    /// Its own workload's place among them.
    pub order: usize,
    is_daemon: bool,
}

/// Why a pod cannot share a node with others.
pub(super) enum Conflict<'a> {
    /// The resource, and how much of it they leave.
    Room(String, Milli),
    /// The pod's field, the port's number, and who holds it.
    Port(FieldPath, i32, Option<&'a Neighbour>),
    /// The field of the anti-affinity if it is the pod's own, and the other party.
    Repelled(Option<FieldPath>, Option<&'a Neighbour>),
}

impl<'a> Beside<'a> {
    pub fn of(Request { workload, pod, cluster }: Request<'a>) -> Self {
        let key = || (pod.namespace().into(), workload.kind.clone(), workload.name.clone());
        let own = if cluster.neighbours.is_empty() { None } else { cluster.neighbours.named(&key()) };
        let is_daemon = workload.controller() == Controller::DaemonSet;
        Self { pod, cluster, order: own.map_or(usize::MAX, |own| own.order), is_daemon }
    }

    pub fn revision(self) -> Revision<'a> {
        Revision { pod: self.pod, id: Revision::NEW }
    }

    /// Whether a neighbour is there first, and stays. A DaemonSet is first on every new node.
    pub fn counts(self, other: &Neighbour) -> bool {
        let is_first = match (self.is_daemon, other.is_daemon) {
            (false, true) => true,
            (true, false) => other.is_running,
            _ => other.order < self.order,
        };
        is_first && !self.may_evict(other)
    }

    fn may_evict(self, other: &Neighbour) -> bool {
        let (own, its) = (&self.pod.spec, &other.pod.spec);
        own.preemption_policy.text() != "Never"
            && own.priority_class_name.text() != its.priority_class_name.text()
            && match (own.priority, its.priority) {
                (Some(own), Some(its)) => own > its,
                // A class that was not given may be one for placeholders, which no DaemonSet has.
                (Some(own), None) => own > 0 || !other.is_daemon,
                (None, _) => true,
            }
    }

    /// The DaemonSets' pods on any node of a pool.
    pub fn on_pool(self, pool: &Pool) -> Vec<&'a Neighbour> {
        // Nodes that nobody described may have a taint that only this pod tolerates.
        let is_own = |it: &v1::Toleration| !it.key.text().starts_with("node.kubernetes.io/");
        let may_escape = |other: &Neighbour| {
            pool.machine.has_any_labels
                && !self.is_daemon
                && self.pod.spec.tolerations.items().iter().any(is_own)
                && other.pod.spec.tolerations.items().iter().all(|it| it.key.given().is_some())
        };
        self.cluster.neighbours.on_pool(pool).filter(|it| self.counts(it) && !may_escape(it)).collect()
    }

    /// The pods that are certain to be on one node.
    pub fn on_node(self, pool: &Pool, node: Node) -> Vec<&'a Neighbour> {
        let mut held = self.on_pool(pool);
        held.extend(self.cluster.neighbours.on_node(pool, &node.member.name).filter(|it| self.counts(it)));
        held
    }

    /// The neighbours that want one of its host ports, or that an anti-affinity keeps it apart from.
    pub fn rivals(self) -> Vec<&'a Neighbour> {
        let neighbours = &self.cluster.neighbours;
        if neighbours.is_empty() {
            return Vec::new();
        }
        let mut all = neighbours.maybe_repelling(self.pod);
        all.extend(host_ports(self.pod, &self.cluster.api).flat_map(|(.., port)| neighbours.with_port(port)));
        let selectors = self.revision().required_terms().filter_map(|it| it.term.label_selector.as_ref());
        all.extend(selectors.flat_map(|selector| neighbours.maybe_selected(selector)));
        all.sort_by_key(|it| it.order);
        all.dedup_by_key(|it| it.order);
        all.retain(|it| self.counts(it) && self.clash_with(it, None).is_some());
        all
    }

    /// The first thing that keeps the pod, with these `requests`, off a node that holds these neighbours.
    pub fn conflict(self, requests: &Amounts, node: Node, held: &[&'a Neighbour]) -> Option<Conflict<'a>> {
        let short = || shortage(requests, node, held.iter().map(|it| &it.requests));
        held.iter().find_map(|other| self.clash_with(other, Some(node))).or_else(short)
    }

    /// A port or an anti-affinity that keeps the pod off the `node` of a neighbour, or off some node.
    pub fn clash_with(self, other: &'a Neighbour, node: Option<Node>) -> Option<Conflict<'a>> {
        self.clash(Revision { pod: &other.pod, id: other.order }, &other.host_ports, Some(other), node)
    }

    /// The same for any pod, which holds these host `ports`.
    pub fn clash(
        self,
        other: Revision<'a>,
        ports: &[v1::ContainerPort],
        holder: Option<&'a Neighbour>,
        node: Option<Node>,
    ) -> Option<Conflict<'a>> {
        let is_held = |(.., port): &(_, _, &v1::ContainerPort)| ports.iter().any(|held| ports_conflict(held, port));
        if let Some((container, index, port)) = host_ports(self.pod, &self.cluster.api).find(is_held) {
            return Some(Conflict::Port(
                path!(container.path(), ports[index]),
                port.host_port.unwrap_or_default(),
                holder,
            ));
        }
        let has_key = |key: &str| key == HOSTNAME_LABEL || node.is_none_or(|node| node.label(key).is_some());
        let own = self.revision().repelling(other, self.cluster).find(|it| has_key(&it.term.topology_key));
        let is_repelled = || other.repelling(self.revision(), self.cluster).any(|it| has_key(&it.term.topology_key));
        (own.is_some() || is_repelled()).then(|| Conflict::Repelled(own.map(|it| it.path()), holder))
    }
}

/// What one more pod takes of a node.
pub(super) fn with_a_pod(requests: &Amounts) -> impl Iterator<Item = (&str, Milli)> {
    requests
        .iter()
        .map(|(name, amount)| (name.as_str(), *amount))
        .filter(|(_, amount)| *amount > 0)
        .chain([("pods", 1000)])
}

/// What is left of a resource on a node. `None` if there is no telling.
pub(super) fn left<'r>(resource: &str, node: Node, taken: impl Iterator<Item = &'r Amounts>) -> Option<Milli> {
    Some((node.allocatable(resource)? - taken.filter_map(|it| it.get(resource)).sum::<Milli>()).max(0))
}

/// The first resource of which a node has too little left for `requests`.
pub(super) fn shortage<'r>(
    requests: &Amounts,
    node: Node,
    taken: impl Iterator<Item = &'r Amounts> + Clone,
) -> Option<Conflict<'static>> {
    with_a_pod(requests).find_map(|(resource, amount)| {
        let left = left(resource, node, taken.clone()).filter(|left| *left < amount)?;
        Some(Conflict::Room(resource.into(), left))
    })
}
