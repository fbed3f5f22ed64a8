//! The other workloads that hold places on the nodes: those that run, and those that are applied beside a workload.

use super::nodes::residents::{host_ports, ports_conflict};
use super::objects::peers::WorkloadKey;
use super::placement::{affinity, taints};
use super::{Node, Pool};
use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::base::selector::LabelSelector;
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::pod::placement::{self, OS_LABELS, pod_terms};
use crate::model::pod::resources::{self, Side};
use crate::model::versions::KubeComponent;
use crate::model::workload::WorkloadObject;

/// A workload whose pods stay, cut down to what the scheduler reads.
#[derive(Debug)]
pub(crate) struct Neighbour {
    pub key: WorkloadKey,
    /// Its place among all. Of two that cannot both start, the later is blamed.
    pub order: usize,
    pub is_daemon: bool,
    /// Whether it runs now, just as it is.
    pub is_running: bool,
    pub replicas: u32,
    pub pod: Pod,
    /// What one pod takes, with 1 of `pods`.
    pub requests: Amounts,
    pub host_ports: Vec<v1::ContainerPort>,
    /// The one node that it names.
    pub pinned_to: Option<String>,
}

/// What the workloads that can use only certain pools take there, at one priority.
#[derive(Debug, Default)]
struct Share {
    /// The sum up to and with each workload, by its order.
    sums: Vec<(usize, Amounts)>,
}

#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    all: Vec<Neighbour>,
    by_key: BTreeMap<WorkloadKey, usize>,
    /// The DaemonSets that have a pod on every node of a pool, by its name.
    on_pool: BTreeMap<String, Vec<usize>>,
    /// One entry for each further pod that is certain to be on a node, by pool and node.
    on_node: BTreeMap<String, BTreeMap<String, Vec<usize>>>,
    by_port: BTreeMap<i32, Vec<usize>>,
    by_label: BTreeMap<(String, String), Vec<usize>>,
    /// Those with a required anti-affinity, by a label that it asks for. `None` if it asks for no single one.
    repelling: BTreeMap<Option<(String, String)>, Vec<usize>>,
    /// By the names of the pools, and by priority.
    shares: BTreeMap<(Vec<String>, Option<i32>), Share>,
}

impl Neighbour {
    pub fn new(workload: &WorkloadObject, pod: Pod, is_running: bool, api: &KubeComponent) -> Self {
        let mut requests = resources::footprint(resources::of_containers(&pod, Side::Requests), &pod, api);
        requests.insert("pods".into(), 1000);
        let host_ports = host_ports(&pod, api).map(|(.., port)| port.clone()).collect();
        let pinned_to = placement::only_node(&pod).map(String::from);
        let key = (pod.namespace().into(), workload.kind.clone(), workload.name.clone());
        let v1::PodSpec { affinity, node_name, node_selector, priority, priority_class_name, tolerations, .. } =
            pod.spec;
        let spec = v1::PodSpec {
            affinity,
            node_name,
            node_selector,
            priority,
            priority_class_name,
            tolerations,
            ..Default::default()
        };
        let mut slim = Pod { spec, ..Pod::default() };
        (slim.metadata.namespace, slim.metadata.labels) = (pod.metadata.namespace, pod.metadata.labels);
        let (is_daemon, replicas) = (workload.controller() == Controller::DaemonSet, workload.replicas());
        Self { key, order: 0, is_daemon, is_running, replicas, pod: slim, requests, host_ports, pinned_to }
    }

    /// Such as `DaemonSet kube-system/proxy`.
    pub fn title(&self) -> String {
        let (namespace, kind, name) = &self.key;
        format!("{kind} {namespace}/{name}")
    }

    /// Whether one of its pods is in the way of this host port.
    pub fn holds(&self, port: &v1::ContainerPort) -> bool {
        self.host_ports.iter().any(|held| ports_conflict(held, port))
    }

    /// Whether its labels and taints may let it onto a node.
    pub fn may_use(&self, pool: &Pool, node: Node) -> bool {
        match self.pod.spec.node_name.given() {
            Some(name) => node.member.name == name,
            None => affinity::mismatch(&self.pod, node).is_none() && taints::barring(&self.pod, pool).is_none(),
        }
    }

    /// Whether it may use some node of a pool.
    pub fn may_use_some(&self, pool: &Pool) -> bool {
        if self.tells_nodes_apart(pool) {
            pool.nodes().any(|node| self.may_use(pool, node)) || pool.has_unnamed_nodes()
        } else {
            self.may_use(pool, pool.typical_node())
        }
    }

    pub fn tells_nodes_apart(&self, pool: &Pool) -> bool {
        self.pinned_to.is_some() || placement::keys(&self.pod).any(|key| pool.varies_in(key))
    }

    /// Whether it is certain to be let onto a node, which it is not if that hangs on a label that is still open.
    fn is_let_onto(&self, pool: &Pool, node: Node) -> bool {
        let is_open = node.has_any_labels || node.choices.is_some();
        let is_known = |key| !is_open || OS_LABELS.contains(&key) || node.label(key).is_some();
        self.may_use(pool, node) && placement::keys(&self.pod).all(is_known)
    }
}

impl Neighbours {
    /// Adds a workload after all that are there. Of two with one name, the first counts.
    pub fn add(&mut self, mut neighbour: Neighbour, pools: &[Pool]) {
        let index = self.all.len();
        if *self.by_key.entry(neighbour.key.clone()).or_insert(index) != index {
            return;
        }
        neighbour.order = index;
        if neighbour.replicas > 0 {
            self.index(&neighbour);
            pools.iter().for_each(|pool| self.settle(&neighbour, pool));
            self.add_share(&neighbour, pools);
        }
        self.all.push(neighbour);
    }

    fn index(&mut self, Neighbour { order, pod, host_ports, .. }: &Neighbour) {
        for port in host_ports {
            self.by_port.entry(port.host_port.unwrap_or_default()).or_default().push(*order);
        }
        for (key, value) in pod.metadata.labels.entries() {
            self.by_label.entry((key.clone(), value.clone())).or_default().push(*order);
        }
        for it in pod_terms(pod).iter().filter(|it| it.is_anti && it.weight.is_none()) {
            self.repelling.entry(it.term.label_selector.as_ref().and_then(one_label)).or_default().push(*order);
        }
    }

    /// Puts the pods whose nodes are certain onto those of one pool, as far as they fit.
    fn settle(&mut self, neighbour: &Neighbour, pool: &Pool) {
        if neighbour.is_daemon && !neighbour.tells_nodes_apart(pool) {
            let node = pool.typical_node();
            if neighbour.is_let_onto(pool, node) && self.has_room_for(neighbour, pool, node, false) {
                self.on_pool.entry(pool.name.clone()).or_default().push(neighbour.order);
            }
            return;
        }
        for node in pool.nodes().filter(|_| neighbour.is_daemon || neighbour.pinned_to.is_some()) {
            let pods = if neighbour.is_let_onto(pool, node) { neighbour.replicas.min(node.max_pods()) } else { 0 };
            for _ in 0..pods {
                if !self.has_room_for(neighbour, pool, node, true) {
                    break;
                }
                let of_pool = self.on_node.entry(pool.name.clone()).or_default();
                of_pool.entry(node.member.name.clone()).or_default().push(neighbour.order);
            }
        }
    }

    /// `new` is not among `all` yet, but may be on the node.
    fn has_room_for(&self, new: &Neighbour, pool: &Pool, node: Node, is_named: bool) -> bool {
        let own = self.on_node.get(&pool.name).and_then(|nodes| nodes.get(&node.member.name)).filter(|_| is_named);
        let held =
            || self.on_pool.get(&pool.name).into_iter().chain(own).flatten().map(|it| self.all.get(*it).unwrap_or(new));
        let fits = |(resource, amount): (&String, &i128)| {
            let taken: i128 = held().filter_map(|it| it.requests.get(resource)).sum();
            node.allocatable(resource).is_none_or(|size| *amount <= 0 || taken + amount <= size)
        };
        new.requests.iter().all(fits) && !new.host_ports.iter().any(|port| held().any(|it| it.holds(port)))
    }

    fn add_share(&mut self, neighbour: &Neighbour, pools: &[Pool]) {
        let holds_one = |pool: &&Pool| {
            let size = |resource| pool.typical_node().allocatable(resource);
            neighbour.requests.iter().all(|(resource, amount)| size(resource).is_none_or(|size| *amount <= size))
        };
        let usable = pools.iter().filter(|pool| neighbour.may_use_some(pool)).filter(holds_one);
        let names = Vec::from_iter(usable.map(|pool| pool.name.clone()));
        if neighbour.is_daemon || neighbour.pinned_to.is_some() || names.is_empty() {
            return;
        }
        let sums = &mut self.shares.entry((names, neighbour.pod.spec.priority)).or_default().sums;
        let mut sum = sums.last().map(|(_, sum)| sum.clone()).unwrap_or_default();
        let all_pods =
            neighbour.requests.iter().map(|(name, it)| (name.clone(), it.saturating_mul(neighbour.replicas.into())));
        resources::add(&mut sum, all_pods.collect());
        sums.push((neighbour.order, sum));
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether some take room whose nodes are not certain.
    pub fn has_shares(&self) -> bool {
        !self.shares.is_empty()
    }

    pub fn named(&self, key: &WorkloadKey) -> Option<&Neighbour> {
        self.all.get(*self.by_key.get(key)?)
    }

    fn at<'a>(&'a self, indices: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Neighbour> + Clone {
        indices.into_iter().flatten().filter_map(|index| self.all.get(*index))
    }

    /// The DaemonSets with a pod on every node that a pool has or gets.
    pub fn on_pool<'a>(&'a self, pool: &Pool) -> impl Iterator<Item = &'a Neighbour> + Clone + use<'a> {
        self.at(self.on_pool.get(&pool.name))
    }

    /// One for each further pod that is certain to be on this node.
    pub fn on_node<'a>(&'a self, pool: &Pool, name: &str) -> impl Iterator<Item = &'a Neighbour> + Clone + use<'a> {
        self.at(self.on_node.get(&pool.name).and_then(|nodes| nodes.get(name)))
    }

    /// Whether some of a pool's nodes are certain to hold pods that others do not.
    pub fn is_uneven(&self, pool: &Pool) -> bool {
        self.on_node.contains_key(&pool.name)
    }

    pub fn with_port(&self, port: &v1::ContainerPort) -> impl Iterator<Item = &Neighbour> {
        self.at(self.by_port.get(&port.host_port.unwrap_or_default()))
    }

    /// All that a selector may match, and some more.
    pub fn maybe_selected(&self, selector: &LabelSelector) -> Vec<&Neighbour> {
        match one_label(selector) {
            Some(label) => self.at(self.by_label.get(&label)).collect(),
            None => self.all.iter().filter(|it| it.replicas > 0).collect(),
        }
    }

    /// All whose anti-affinity may match a pod, and some more.
    pub fn maybe_repelling(&self, pod: &Pod) -> Vec<&Neighbour> {
        let labels = pod.metadata.labels.entries().filter(|_| !self.repelling.is_empty());
        let keys = labels.map(|(key, value)| Some((key.clone(), value.clone()))).chain([None]);
        keys.flat_map(|key| self.at(self.repelling.get(&key))).collect()
    }

    /// What the workloads before `order` take that can use only pools that `is_within`, and that `priority` cannot evict.
    pub fn confined(&self, is_within: impl Fn(&str) -> bool, order: usize, priority: Option<i32>) -> Amounts {
        let mut total = Amounts::new();
        for ((pools, own), Share { sums }) in &self.shares {
            if priority.zip(*own).is_some_and(|(priority, own)| priority <= own) && pools.iter().all(|it| is_within(it))
            {
                let before =
                    sums.partition_point(|(its, _)| *its < order).checked_sub(1).and_then(|last| sums.get(last));
                resources::add(&mut total, before.map(|(_, sum)| sum.clone()).unwrap_or_default());
            }
        }
        total
    }
}

/// A label that every pod has which the selector matches. The longest tends to be the rarest.
fn one_label(selector: &LabelSelector) -> Option<(String, String)> {
    let single = selector.match_expressions.items().iter().filter_map(|it| match it.values.items() {
        [value] if it.operator == "In" => Some((&it.key, value)),
        _ => None,
    });
    let (key, value) = selector.match_labels.entries().chain(single).max_by_key(|(_, value)| value.len())?;
    Some((key.clone(), value.clone()))
}
