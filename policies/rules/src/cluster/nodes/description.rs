//! All that describes the nodes and the control plane, and the pools that it comes to.

use core::mem::take;

use super::autoscaler::Autoscaler;
use super::described::Described;
use super::kinds::{ControlPlaneSpec, KubeletConfig, NodePoolSpec};
use super::pool::{Growth, Pool};
use super::pools::make_unique;
use super::roster::Roster;
use super::{classes, karpenter, stock, written};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::model::versions::{GateSettings, KubeComponent, Version};

#[derive(Default)]
pub(crate) struct Description {
    roster: Roster,
    pub(in crate::cluster) written: BTreeMap<String, NodePoolSpec>,
    karpenter: karpenter::Setup,
    config: Option<KubeletConfig>,
    control_plane: Option<ControlPlaneSpec>,
    pub(in crate::cluster) autoscaler: Option<Autoscaler>,
}

impl Description {
    pub(in crate::cluster) fn new(roster: Roster) -> Self {
        Self { roster, ..Self::default() }
    }

    pub(in crate::cluster) fn has_nodes(&self) -> bool {
        self.roster.has_nodes() || !(self.written.is_empty() && self.karpenter.node_pools.is_empty())
    }

    pub(in crate::cluster) fn knows_the_api(&self) -> bool {
        self.control_plane.is_some()
    }

    /// Adds an object of this `kind` and `name`, in place of any earlier one.
    pub(in crate::cluster) fn add(&mut self, object: Described, kind: &str, name: &str) -> Result<(), InputError> {
        match object {
            Described::Node(node) => self.roster.set_node(name, Some(node)),
            Described::Facts(facts) => self.roster.set_facts(name, Some(facts)),
            Described::Pool(pool) => _ = self.written.insert(name.into(), pool),
            Described::KarpenterPool(pool) => _ = self.karpenter.node_pools.insert(name.into(), pool),
            Described::NodeClass(class) => _ = self.karpenter.classes.insert((kind.into(), name.into()), class),
            Described::Autoscaler(autoscaler) => self.autoscaler = Some(autoscaler),
            Described::ControlPlane(spec) => self.control_plane = Some(spec),
            Described::Config(config) if self.config.as_ref().is_some_and(|first| *first != config) => {
                let message =
                    "a second, different KubeletConfiguration; put each in its NodePool's or NodeFacts' spec.kubelet";
                return Err(InputError::new(FieldPath::ROOT, message));
            }
            Described::Config(config) => self.config = Some(config),
        }
        Ok(())
    }

    /// Removes any object of this one's `kind` and `name`. False for the kinds that only files have.
    pub(in crate::cluster) fn remove(&mut self, object: &Described, kind: &str, name: &str) -> bool {
        match object {
            Described::Node(_) => self.roster.set_node(name, None),
            Described::Facts(_) => self.roster.set_facts(name, None),
            Described::KarpenterPool(_) => _ = self.karpenter.node_pools.remove(name),
            Described::NodeClass(_) => _ = self.karpenter.classes.remove(&(kind.into(), name.into())),
            Described::ControlPlane(_) => self.control_plane = None,
            Described::Pool(_) | Described::Autoscaler(_) | Described::Config(_) => return false,
        }
        true
    }

    /// The API server and the pools. This uses the written pools up.
    ///
    /// `version` is that of the stock node, and of nodes that state none. Only facts about images make one architecture
    /// differ from another.
    pub(in crate::cluster) fn settle(&mut self, version: Version, has_images: bool) -> (KubeComponent, Vec<Pool>) {
        let (config, only_facts) = (self.config.as_ref(), !self.has_nodes());
        let of_pools = self.written.values().flat_map(|pool| &pool.facts.api_server_feature_gates);
        let api_gates: GateSettings =
            self.roster.api_gates().chain(of_pools).map(|(it, on)| (it.clone(), *on)).collect();

        let mut pools = written::pools(take(&mut self.written), &self.roster, config, version);
        let mut grouped = self.roster.pools(config, version, only_facts);
        make_unique(&mut grouped, &pools);
        pools.append(&mut grouped);
        if only_facts {
            pools.iter_mut().for_each(|pool| pool.growth = Growth::Uncounted);
        }
        let plane = self.control_plane.clone().unwrap_or(ControlPlaneSpec { version: None, feature_gates: api_gates });
        pools.extend(self.karpenter.pools(&pools, config, plane.version.unwrap_or(version), has_images));
        pools.sort_by(|a, b| a.name.cmp(&b.name));
        if pools.is_empty() {
            pools = stock::pools(config, version);
        }
        classes::number(&mut pools);
        let newest = pools.iter().map(|pool| pool.machine.kubelet.version).max().unwrap_or(version);
        (KubeComponent::new(plane.version.unwrap_or(newest), plane.feature_gates), pools)
    }
}
