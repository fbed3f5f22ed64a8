//! What keeps a pod from a pool, even when its nodes are empty.

use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::cluster::kinds::Taint;
use crate::cluster::placement::affinity::{self, Mismatch};
use crate::cluster::placement::{features, room, taints};
use crate::cluster::{HOSTNAME_LABEL, Pool};
use crate::model::pod::{Pod, placement};

pub(super) enum Obstacle<'a> {
    Labels(Mismatch<'a>),
    Taint(&'a Taint),
    Size(String),
    Feature(features::Need),
}

/// An obstacle in words. Pools that share one are reported together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cause {
    pub field: FieldPath,
    pub pools: String,
    pub fix: &'static str,
}

impl<'a> Obstacle<'a> {
    /// The first one, if there is any. `requests` is what the pod takes of a node.
    pub fn between(pod: &'a Pod, requests: &Amounts, pool: &'a Pool) -> Option<Self> {
        let node = pool.typical_node();
        if let Some(mismatch) = label_mismatch(pod, pool) {
            return Some(Self::Labels(mismatch));
        }
        let bars = |taint: &&Taint| taint.effect != "PreferNoSchedule" && !taints::tolerates(pod, taint);
        if let Some(taint) = pool.machine.object.spec.taints.iter().find(bars) {
            return Some(Self::Taint(taint));
        }
        if let Some(shortage) = room::shortages(requests, node, &[]).into_iter().next() {
            return Some(Self::Size(shortage.resource));
        }
        features::needs(pod, node).into_iter().find(|need| need.is_declared(node) == Some(false)).map(Self::Feature)
    }

    pub fn describe(self, pod: &Pod) -> Cause {
        match self {
            Self::Labels(mismatch) => Cause {
                field: mismatch.field(),
                pools: "pools that do not match the node selector or affinity".into(),
                fix: "Select labels that a pool has.",
            },
            Self::Taint(taint) => Cause {
                field: path!(spec.tolerations),
                pools: format!("pools with the untolerated taint {}", taints::spell(taint)),
                fix: "Tolerate the taint.",
            },
            Self::Size(resource) => Cause {
                field: room::request_field(pod, &resource),
                pools: format!("pools whose nodes have too little {resource} even when empty"),
                fix: "Request less, or add a pool with larger nodes.",
            },
            Self::Feature(need) => Cause {
                pools: format!("pools that do not declare {}", need.name()),
                field: need.field,
                fix: "Turn the feature on in a pool.",
            },
        }
    }
}

/// A pod that selects by what differs from node to node needs only one of the pool's nodes to match.
fn label_mismatch<'a>(pod: &'a Pod, pool: &Pool) -> Option<Mismatch<'a>> {
    let Some(member) = pool.members.first() else { return affinity::mismatch(pod, pool.typical_node()) };
    let is_per_node = |key: &str| key == "metadata.name" || key == HOSTNAME_LABEL || member.labels.contains_key(key);
    if !placement::keys(pod).any(is_per_node) {
        return affinity::mismatch(pod, pool.typical_node());
    }
    let mut last = None;
    for node in pool.nodes() {
        last = Some(affinity::mismatch(pod, node)?);
    }
    last
}
