//! Names pools, and the groups that reports merge them into.

use super::karpenter;
use super::node::{Machine, Member};
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::pod::ARCH_LABEL;

/// Labels by which providers and installers name their own pools.
const POOL_LABELS: &[&str] = &[
    "cloud.google.com/gke-nodepool",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    karpenter::POOL_LABEL,
    "kops.k8s.io/instancegroup",
    "doks.digitalocean.com/node-pool",
    "lke.linode.com/pool-id",
    "k8s.scaleway.com/pool-name",
    "vke.vultr.com/node-pool",
    "hcloud/node-group",
    "ibm-cloud.kubernetes.io/worker-pool-name",
    "worker.gardener.cloud/pool",
];

const ZONE_LABEL: &str = "topology.kubernetes.io/zone";
const TYPE_LABEL: &str = "node.kubernetes.io/instance-type";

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

type Suffix<'a> = &'a dyn Fn(&Pool) -> Option<String>;

/// Namesakes are told apart by zone, then by kubelet version, type and price, and only then by a number.
pub(in crate::cluster) fn make_unique(pools: &mut [Pool], taken: &[Pool]) {
    let label = |key| move |pool: &Pool| pool.machine.object.metadata.labels.get(key).cloned();
    let version = |pool: &Pool| Some(pool.machine.kubelet.version.to_string());
    let suffixes: [Suffix; 4] = [&label(ZONE_LABEL), &version, &label(TYPE_LABEL), &label(karpenter::CAPACITY_LABEL)];
    for suffix_of in suffixes {
        let mut suffixes: BTreeMap<String, BTreeSet<Option<String>>> = BTreeMap::new();
        for pool in pools.iter() {
            suffixes.entry(pool.name.clone()).or_default().insert(suffix_of(pool));
        }
        suffixes.retain(|_, distinct| distinct.len() > 1);
        for pool in pools.iter_mut().filter(|pool| suffixes.contains_key(&pool.name)) {
            pool.name = suffix_of(pool).map_or_else(|| pool.name.clone(), |suffix| format!("{}-{suffix}", pool.name));
        }
    }
    let mut used: BTreeSet<String> = taken.iter().map(|pool| pool.name.clone()).collect();
    for pool in pools {
        let plain = pool.name.clone();
        let mut number = 1;
        while !used.insert(pool.name.clone()) {
            number += 1;
            pool.name = format!("{plain}-{number}");
        }
    }
}
