//! The pools of NodePool objects.

use super::kinds::{KubeletConfig, NodePoolSpec};
use super::node::Member;
use super::pool::{Growth, Pool};
use super::pools::Grouper;
use super::roster::Roster;
use super::split::split;
use crate::base::json::overlay;
use crate::base::prelude::*;
use crate::cluster::HOSTNAME_LABEL;
use crate::model::pod::ARCH_LABEL;
use crate::model::versions::Version;

/// Members that have NodeFacts of their own leave their pool, and are grouped anew under its name.
pub(in crate::cluster) fn pools(
    specs: BTreeMap<String, NodePoolSpec>,
    roster: &Roster,
    config: Option<&KubeletConfig>,
    version: Version,
) -> Vec<Pool> {
    let (mut pools, mut regrouped) = (Vec::new(), Vec::new());
    for (name, mut spec) in specs {
        spec.facts.kubelet = spec.facts.kubelet.or(spec.kubelet.take());
        let count = spec.count.unwrap_or_else(|| u32::try_from(spec.nodes.len().max(1)).unwrap_or(u32::MAX));
        let growth = match (spec.max_count, spec.count) {
            (Some(most), _) => Growth::UpTo(most),
            (None, None) if spec.nodes.is_empty() => Growth::Uncounted,
            (None, _) => Growth::Unstated,
        };
        let (mut grouper, mut left) = (Grouper::default(), count);
        let listed = core::mem::take(&mut spec.nodes);
        for node in &listed {
            let Some(own) = roster.facts(node) else {
                spec.nodes.push(node.clone());
                continue;
            };
            let mut object = spec.node.clone();
            object.metadata.name.clone_from(node);
            let (machine, mut member) = split(object, overlay(&spec.facts, &own), config, version);
            member.labels = own_labels(node, &spec.node_labels);
            grouper.add(machine, member);
            left = left.saturating_sub(1);
        }
        if left > 0 || !spec.nodes.is_empty() || listed.is_empty() {
            let mut pool = as_written(name.clone(), left, spec, config, version);
            pool.growth = share_of(growth, left, count);
            pools.push(pool);
        }
        regrouped.push((name, grouper, growth, count));
    }
    for (name, grouper, growth, count) in regrouped.into_iter().filter(|(_, grouper, ..)| !grouper.is_empty()) {
        let mut parts = grouper.finish(&name, &pools);
        parts.iter_mut().for_each(|part| part.growth = share_of(growth, part.count, count));
        pools.append(&mut parts);
    }
    pools
}

/// The limit of a part of a pool: any part may get all the nodes that are yet to come.
fn share_of(growth: Growth, part: u32, whole: u32) -> Growth {
    match growth {
        Growth::UpTo(most) => Growth::UpTo(most.saturating_sub(whole).saturating_add(part)),
        other => other,
    }
}

fn own_labels(node: &str, all: &BTreeMap<String, Labels>) -> Labels {
    let mut labels = all.get(node).cloned().unwrap_or_default();
    labels.entry(HOSTNAME_LABEL.into()).or_insert_with(|| node.into());
    labels
}

fn as_written(name: String, count: u32, spec: NodePoolSpec, config: Option<&KubeletConfig>, version: Version) -> Pool {
    let (machine, typical) = split(spec.node, spec.facts, config, version);
    let named = |name: String| Member { labels: own_labels(&name, &spec.node_labels), name, ..typical.clone() };
    let members = spec.nodes.into_iter().map(named).collect();
    let mut pool = Pool::new(name, count, machine, typical, members);
    // A snapshot's pool names its nodes and their CPU, and has all their labels.
    pool.is_a_sketch = pool.members.is_empty() || !pool.machine.object.metadata.labels.contains_key(ARCH_LABEL);
    pool
}
