//! Names pools, and the groups that reports merge them into.

use super::node::{Machine, Member};
use crate::base::prelude::*;
use crate::model::pod::ARCH_LABEL;

/// Labels by which providers and installers name their own pools.
const POOL_LABELS: &[&str] = &[
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    KARPENTER_POOL_LABEL,
    "kops.k8s.io/instancegroup",
    "doks.digitalocean.com/node-pool",
    "lke.linode.com/pool-id",
    "k8s.scaleway.com/pool-name",
    "vke.vultr.com/node-pool",
    "hcloud/node-group",
    "ibm-cloud.kubernetes.io/worker-pool-name",
    "worker.gardener.cloud/pool",
];

pub(super) const ZONE_LABEL: &str = "topology.kubernetes.io/zone";
pub(super) const TYPE_LABEL: &str = "node.kubernetes.io/instance-type";

/// Whether a label tells what kind of node this is, even if no other node has its value.
pub(in crate::cluster) fn is_descriptive(key: &str) -> bool {
    POOL_LABELS.contains(&key) || [ZONE_LABEL, TYPE_LABEL, ARCH_LABEL].contains(&key)
}

fn provider_group(machine: &Machine) -> Option<&String> {
    POOL_LABELS.iter().find_map(|key| machine.object.metadata.labels.get(*key))
}

/// The provider's node group, or else the pool's name up to its zone.
pub(in crate::cluster) fn group(name: &str, machine: &Machine) -> String {
    let before_zone = || Some(name.split_once(&format!("-{}", machine.object.metadata.labels.get(ZONE_LABEL)?))?.0);
    provider_group(machine).map(String::as_str).or_else(before_zone).unwrap_or(name).into()
}

pub(in crate::cluster) fn plain_name(machine: &Machine, members: &[Member]) -> String {
    let labels = &machine.object.metadata.labels;
    if let Some(name) = provider_group(machine) {
        return name.clone();
    }
    if let [only] = members {
        return only.name.clone();
    }
    let role = labels.keys().find_map(|key| key.strip_prefix("node-role.kubernetes.io/"));
    let kind = [TYPE_LABEL, ARCH_LABEL].iter().find_map(|key| labels.get(*key));
    let parts = [role, Some(machine.os.name()), kind.map(String::as_str)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("-")
}

pub(in crate::cluster) const KARPENTER_POOL_LABEL: &str = "karpenter.sh/nodepool";

pub(in crate::cluster) const CAPACITY_LABEL: &str = "karpenter.sh/capacity-type";
