//! Reads a cluster's description, one object at a time.

use alloc::rc::Rc;

use serde_json::Value;

use super::kinds::{API_VERSION, ControlPlaneSpec, Facts, KubeletConfig, NodeObject, NodePoolSpec, Os};
use super::objects::{Objects, Origin};
use super::pools::Grouper;
use super::residents::{Arrival, Extremes};
use super::split::split;
use super::{Assumptions, Cluster, stock, written};
use crate::base::InputError;
use crate::base::json;
use crate::base::prelude::*;
use crate::model::kinds::group_and_kind;
use crate::model::pod::{OS_LABEL, Pod};
use crate::model::versions::{GateSettings, Release, Version};

/// An object that describes nodes or the control plane.
#[expect(clippy::large_enum_variant, reason = "each is taken apart at once")]
pub(super) enum Described {
    Node(NodeObject),
    Facts(Facts),
    Pool(NodePoolSpec),
    Config(KubeletConfig),
    ControlPlane(ControlPlaneSpec),
}

impl Described {
    /// `None` for objects of other kinds.
    pub fn read(object: &Value) -> Result<Option<Self>, InputError> {
        let spec = &object["spec"];
        let described = match group_and_kind(object) {
            ("", "Node") => Self::Node(checked(json::read(object, FieldPath::ROOT)?, FieldPath::ROOT)?),
            (_, "KubeletConfiguration") => Self::Config(json::read_strictly(object, FieldPath::ROOT)?),
            (_, "") if object["kubeletconfig"].is_object() => {
                Self::Config(json::read_field(object, path!(kubeletconfig))?)
            }
            (_, "") => return Err(InputError::new(path!(kind), "the object has no kind")),
            ("" | "podfate.dev", "NodeFacts" | "NodePool" | "ControlPlane" | "ImageFacts")
                if object["apiVersion"] != API_VERSION =>
            {
                return Err(InputError::new(path!(apiVersion), format!("this podfate reads {API_VERSION}")));
            }
            ("podfate.dev", "NodeFacts") => Self::Facts(json::read_strictly(spec, path!(spec))?),
            ("podfate.dev", "ControlPlane") => Self::ControlPlane(json::read_strictly(spec, path!(spec))?),
            ("podfate.dev", "NodePool") => {
                let spec: NodePoolSpec = json::read_strictly(spec, path!(spec))?;
                Self::Pool(NodePoolSpec { node: checked(spec.node, path!(spec.node))?, ..spec })
            }
            ("podfate.dev", super::inventory::KIND | super::images::KIND) => return Ok(None),
            ("podfate.dev", _) => {
                return Err(InputError::new(
                    path!(kind),
                    "a cluster file's kinds are NodePool, NodeFacts, ControlPlane, Inventory and ImageFacts",
                ));
            }
            _ => return Ok(None),
        };
        let needs_name = !matches!(described, Self::Config(_) | Self::ControlPlane(_));
        if needs_name && json::text_at(object, "metadata.name").is_empty() {
            return Err(InputError::new(path!(metadata.name), "the object has no name"));
        }
        Ok(Some(described))
    }
}

/// Falling back to a default for a version or a system that is merely misspelt would be a silent pass.
fn checked(node: NodeObject, base: FieldPath) -> Result<NodeObject, InputError> {
    let info = &node.status.node_info;
    if !info.kubelet_version.is_empty() {
        let field = path!(base, status.nodeInfo.kubeletVersion);
        Version::parse(&info.kubelet_version).map_err(|message| InputError::new(field, message))?;
    }
    let (field, system) = match node.metadata.labels.get(OS_LABEL) {
        Some(label) if info.operating_system.is_empty() => (path!(base, metadata.labels[OS_LABEL]), label),
        _ => (path!(base, status.nodeInfo.operatingSystem), &info.operating_system),
    };
    if !system.is_empty() && Os::named(system).is_none() {
        return Err(InputError::new(field, "expected linux or windows"));
    }
    Ok(node)
}

#[derive(Default)]
pub(crate) struct Loader {
    extremes: Extremes,
    nodes: BTreeMap<String, NodeObject>,
    facts: BTreeMap<String, Facts>,
    pools: BTreeMap<String, NodePoolSpec>,
    config: Option<KubeletConfig>,
    control_plane: Option<ControlPlaneSpec>,
    objects: Objects,
    residents: BTreeMap<String, BTreeMap<(String, String), Arrival>>,
}

impl Loader {
    /// An object of the cluster other than a Pod. Of two with one kind and name, the later wins.
    pub fn add(&mut self, object: &Value, default_namespace: &str) -> Result<(), InputError> {
        let name = json::text_at(object, "metadata.name").to_owned();
        match Described::read(object)? {
            Some(Described::Node(node)) => _ = self.nodes.insert(name, node),
            Some(Described::Facts(facts)) => _ = self.facts.insert(name, facts),
            Some(Described::Pool(pool)) => _ = self.pools.insert(name, pool),
            Some(Described::ControlPlane(spec)) => self.control_plane = Some(spec),
            Some(Described::Config(config)) if self.config.as_ref().is_some_and(|first| *first != config) => {
                let message =
                    "a second, different KubeletConfiguration; put each in its NodePool's or NodeFacts' spec.kubelet";
                return Err(InputError::new(FieldPath::ROOT, message));
            }
            Some(Described::Config(config)) => self.config = Some(config),
            None => self.objects.add(object, default_namespace, Origin::Cluster)?,
        }
        Ok(())
    }

    /// An object among the checked manifests, other than a Pod.
    pub fn add_manifest(&mut self, object: &Value, default_namespace: &str) -> Result<(), InputError> {
        self.objects.add(object, default_namespace, Origin::Manifest)
    }

    /// A stored pod, with its defaults. It counts if it is on a node and has not ended.
    pub fn add_pod(&mut self, pod: Pod) {
        let Some(node) = pod.spec.node_name.given() else { return };
        if !pod.is_terminal() {
            let on_node = self.residents.entry(node.into()).or_default();
            on_node.insert((pod.namespace().into(), pod.name().into()), Arrival::new(pod, &self.extremes));
        }
    }

    /// `version` is that of the stock node, and of nodes that state none.
    pub fn finish(mut self, version: Version, assumptions: Assumptions) -> Cluster {
        let config = self.config.as_ref();
        let all_facts = self.facts.values().chain(self.pools.values().map(|pool| &pool.facts));
        let api_gates: GateSettings = all_facts.flat_map(|facts| facts.api_server_feature_gates.clone()).collect();

        let only_facts = self.nodes.is_empty() && self.pools.is_empty();
        if only_facts {
            for name in self.facts.keys() {
                self.nodes.entry(name.clone()).or_default().metadata.name.clone_from(name);
            }
        }
        let mut pools = written::pools(self.pools, &self.facts, config, version);
        let mut grouper = Grouper::default();
        for (name, node) in self.nodes {
            let (mut machine, member) = split(node, self.facts.remove(&name).unwrap_or_default(), config, version);
            machine.has_any_labels = only_facts;
            grouper.add(machine, member);
        }
        pools.extend(grouper.finish(None, &pools));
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
            api: Release::new(plane.version.unwrap_or(newest), plane.feature_gates),
            api_is_known,
            pools,
            objects: Rc::new(self.objects),
            assumptions,
            enforced_everywhere: None,
            trusts_only_what_lasts: false,
            peers: Rc::default(),
            residents,
        }
    }
}
