//! Karpenter's NodePools, as pools that have no nodes yet.

mod labels;
mod objects;
mod size;

pub(in crate::cluster) use self::objects::{NodeClass, NodePool};
use super::choices::Choices;
use super::kinds::{Facts, KubeletConfig, NodeObject};
use super::pool::{Growth, Pool};
use super::pool_names::KARPENTER_POOL_LABEL;
use super::pools;
use super::split::split;
use crate::base::json::overlay;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::base::selector::admits;
use crate::cluster::Machine;
use crate::model::pod::ARCH_LABEL;
use crate::model::versions::Version;

pub(in crate::cluster) const POOL_KIND: (&str, &str) = ("karpenter.sh", "NodePool");

/// The API version, kind and resource of the pools, and then of each provider's node class.
pub(crate) const RESOURCES: [(&str, &str, &str); 4] = [
    ("karpenter.sh/v1", "NodePool", "nodepools"),
    ("karpenter.k8s.aws/v1", "EC2NodeClass", "ec2nodeclasses"),
    ("karpenter.azure.com/v1beta1", "AKSNodeClass", "aksnodeclasses"),
    ("eks.amazonaws.com/v1", "NodeClass", "nodeclasses"),
];

pub(in crate::cluster) fn is_node_class((group, kind): (&str, &str)) -> bool {
    let is_it = |(version, class, _): &(&str, &str, &str)| *class == kind && version.split('/').next() == Some(group);
    RESOURCES.iter().skip(1).any(is_it)
}

/// The NodePool that makes or made a node.
pub(crate) fn maker(machine: &Machine) -> Option<&String> {
    machine.object.metadata.labels.get(KARPENTER_POOL_LABEL)
}

#[derive(Default)]
pub(in crate::cluster) struct Setup {
    pub node_pools: BTreeMap<String, NodePool>,
    /// The node classes, by kind and name.
    pub classes: BTreeMap<(String, String), NodeClass>,
}

impl Setup {
    /// Makes pools of the NodePools, one for each architecture if `tells_architectures_apart`.
    ///
    /// `existing` are the other pools. `config` and `version` are for what neither those nor a class tell.
    pub fn pools(
        &self,
        existing: &[Pool],
        config: Option<&KubeletConfig>,
        version: Version,
        tells_architectures_apart: bool,
    ) -> Vec<Pool> {
        let pool = |(name, node_pool): (&String, &NodePool)| {
            let made = existing.iter().map(|pool| &pool.machine).filter(|machine| maker(machine) == Some(name));
            self.pool(name, node_pool, made.max_by_key(|machine| machine.kubelet.version), config, version)
        };
        let mut pools: Vec<Pool> = self.node_pools.iter().map(pool).collect();
        for pool in pools.iter_mut().filter(|pool| existing.iter().any(|other| other.name == pool.name)) {
            pool.name += "-new";
        }
        if tells_architectures_apart {
            pools = pools.into_iter().flat_map(by_architecture).collect();
        }
        pools::make_unique(&mut pools, existing);
        pools
    }

    /// Makes the pool of one NodePool.
    ///
    /// A new node is like the `newest` that the pool has made, but for its labels and size.
    fn pool(
        &self,
        name: &str,
        node_pool: &NodePool,
        newest: Option<&Machine>,
        config: Option<&KubeletConfig>,
        version: Version,
    ) -> Pool {
        let spec = &node_pool.template.spec;
        let class = self.classes.get(&(spec.node_class_ref.kind.clone(), spec.node_class_ref.name.clone()));
        let bounds = labels::bounds(node_pool, class);
        let (mut node, mut facts) = (NodeObject::default(), Facts::default());
        node.metadata.labels = labels::fixed(name, node_pool, &bounds);
        node.spec.taints.clone_from(&spec.taints);
        if let Some(machine) = newest {
            (node.status, facts) = (machine.object.status.clone(), machine.facts.clone());
            (node.status.node_info.architecture, facts.arch, facts.images) = Default::default();
        }
        let known = newest.filter(|machine| machine.config_is_known).map(|machine| &machine.config).or(config);
        let (mut machine, member) = split(node, facts, known, version);

        for settings in class.map(|class| &class.kubelet).into_iter().chain(&spec.kubelet) {
            machine.config = overlay(&machine.config, settings);
        }
        machine.config.max_pods = class.and_then(|class| class.max_pods).or(machine.config.max_pods);
        machine.config_is_known |= class.is_some_and(|class| class.user_data.is_empty());
        // The Windows images come with a kubelet that reads no resolv.conf.
        if machine.is_windows() {
            machine.config.resolv_conf = Some(String::new());
        }
        let (provider, limits) = (spec.node_class_ref.provider(), quantity::amounts(&node_pool.limits));
        let most = size::most(provider, &bounds, &limits);
        machine.choices = Some(Choices { bounds, provider: Some(provider), most, limits, has_any_resources: false });
        let mut pool = Pool::new(name.into(), 0, machine, member, Vec::new());
        pool.growth = Growth::OnDemand;
        pool
    }
}

/// Makes one pool for each architecture that a pool allows. Karpenter knows nothing of images, and takes the cheapest.
fn by_architecture(pool: Pool) -> Vec<Pool> {
    let allowed = architectures(&pool.machine);
    let with = |architecture: &&str| {
        let mut one = pool.clone();
        one.machine.object.metadata.labels.insert(ARCH_LABEL.into(), (*architecture).into());
        if allowed.len() > 1 {
            one.name = format!("{}-{architecture}", pool.name);
        }
        one
    };
    if allowed.is_empty() { vec![pool] } else { allowed.iter().map(with).collect() }
}

/// The architectures that a node which is yet to be made may have.
fn architectures(machine: &Machine) -> Vec<&'static str> {
    let fixed = machine.object.metadata.labels.get(ARCH_LABEL);
    let bounds = || machine.choices.iter().flat_map(|choices| &choices.bounds).filter(|bound| bound.key == ARCH_LABEL);
    let is_allowed = |it: &&str| fixed.is_none_or(|fixed| fixed == it) && bounds().all(|bound| admits(bound, Some(it)));
    labels::ARCHITECTURES.into_iter().filter(is_allowed).collect()
}
