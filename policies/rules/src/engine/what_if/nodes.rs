//! What a change does to the nodes themselves, whatever runs on them.

use podfate_api::Readiness;

use super::ClusterChange;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::cluster::{Cluster, Pool};
use crate::engine::options::Options;
use crate::engine::waivers::Waivers;
use crate::model::{Finding, Severity};
use crate::stages::node;

/// The cluster after a change.
pub(in crate::engine) struct Changed {
    pub cluster: Cluster,
    /// The change to each pool's nodes.
    pub nodes: Vec<NodeChange>,
}

pub(in crate::engine) struct NodeChange {
    pub is_restarted: bool,
    pub before: Vec<Finding>,
    /// What stands in the way of the change.
    pub brought: Vec<Finding>,
    pub readiness: Readiness,
}

impl Changed {
    pub fn new(present: &Cluster, change: &ClusterChange, options: &Options) -> Result<Self, InputError> {
        let cluster = change.apply(present)?;
        let compare = |(old, new): (&Pool, &Pool)| {
            let (is_restarted, before) = (change.restarts_kubelets_of(old), node::findings(&old.machine, present));
            let mut brought = node::findings(&new.machine, &cluster);
            brought.retain(|finding| is_brought(finding, &before, is_restarted));
            Waivers::of_pool(options, old).apply(&mut brought);
            NodeChange { is_restarted, readiness: readiness(&brought), before, brought }
        };
        let nodes = present.pools.iter().zip(&cluster.pools).map(compare).collect();
        Ok(Self { cluster, nodes })
    }
}

fn is_brought(finding: &Finding, before: &[Finding], is_restarted: bool) -> bool {
    match finding.severity() {
        Severity::Note => finding.fact() == Some(facts::NEWER_VERSION.id),
        // A kubelet that runs with a faulty configuration meets it when it restarts.
        Severity::Error => is_restarted,
        Severity::Warning => before.iter().all(|old| old.rule != finding.rule),
        Severity::Unknown => !before.contains(finding),
    }
}

fn readiness(brought: &[Finding]) -> Readiness {
    let of = |finding: &Finding| if finding.fact().is_some() { Readiness::Unknown } else { Readiness::Blocked };
    brought.iter().filter(|finding| finding.counts()).map(of).min().unwrap_or(Readiness::Ready)
}
