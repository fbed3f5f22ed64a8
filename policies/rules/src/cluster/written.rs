//! The pools of NodePool objects.

use serde_json::Value;

use super::kinds::{Facts, KubeletConfig, NodePoolSpec};
use super::node::Member;
use super::pools::{Grouper, Pool};
use super::split::{HOSTNAME_LABEL, split};
use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::model::versions::Version;

/// Members that have NodeFacts of their own leave their pool, and are grouped anew under its name.
pub(super) fn pools(
    specs: BTreeMap<String, NodePoolSpec>,
    facts: &BTreeMap<String, Facts>,
    config: Option<&KubeletConfig>,
    version: Version,
) -> Vec<Pool> {
    let (mut pools, mut regrouped) = (Vec::new(), Vec::new());
    for (name, mut spec) in specs {
        let count = spec.count.unwrap_or_else(|| u32::try_from(spec.nodes.len().max(1)).unwrap_or(u32::MAX));
        let (mut grouper, mut left) = (Grouper::default(), count);
        let listed = core::mem::take(&mut spec.nodes);
        for node in &listed {
            let Some(own) = facts.get(node) else {
                spec.nodes.push(node.clone());
                continue;
            };
            let mut object = spec.node.clone();
            object.metadata.name.clone_from(node);
            object.metadata.labels.insert(HOSTNAME_LABEL.into(), node.clone());
            let (machine, member) = split(object, overlay(&spec.facts, own), spec.kubelet.as_ref().or(config), version);
            grouper.add(machine, member);
            left = left.saturating_sub(1);
        }
        if left > 0 || !spec.nodes.is_empty() || listed.is_empty() {
            pools.push(as_written(name.clone(), left, spec, config, version));
        }
        regrouped.push((name, grouper));
    }
    for (name, grouper) in regrouped {
        pools.extend(grouper.finish(Some(&name), &pools));
    }
    pools
}

fn overlay(shared: &Facts, own: &Facts) -> Facts {
    let (Value::Object(mut fields), Value::Object(given)) = (to_value(shared), to_value(own)) else {
        return own.clone();
    };
    fields.extend(given);
    serde_json::from_value(fields.into()).unwrap_or_else(|_| own.clone())
}

fn as_written(name: String, count: u32, spec: NodePoolSpec, config: Option<&KubeletConfig>, version: Version) -> Pool {
    let (machine, typical) = split(spec.node, spec.facts, spec.kubelet.as_ref().or(config), version);
    let named =
        |name: String| Member { labels: [(HOSTNAME_LABEL.into(), name.clone())].into(), name, ..typical.clone() };
    let members = spec.nodes.into_iter().map(named).collect();
    Pool::new(name, count, machine, typical, members)
}
