//! What one status sync reads.

use super::cri;
use super::runtime::Runtime;
use crate::base::prelude::*;
use crate::cluster::Node;
use crate::model::pod::Pod;
use crate::model::versions::{Gate, VersionChange};

/// Everything that a sync reads, apart from earlier statuses.
#[derive(Clone, Copy)]
pub(super) struct SyncInputs<'a> {
    pub pod: &'a Pod,
    pub node: Node<'a>,
    /// The pod's runtime handler, as [`crate::cluster::Cluster::handler`] gives it.
    pub handler: Option<&'a str>,
    pub runtime: &'a Runtime,
    /// What container IDs start with.
    pub runtime_name: &'a str,
    /// The time, in seconds.
    pub now: i64,
}

impl SyncInputs<'_> {
    pub fn enables(&self, gate: Gate) -> bool {
        self.node.kubelet.enables(gate)
    }

    pub fn has(&self, change: VersionChange) -> bool {
        self.node.kubelet.has(change)
    }

    pub fn is_deleted(&self) -> bool {
        self.pod.metadata.deletion_timestamp.is_some()
    }

    pub fn container_id(&self, instance: &cri::Instance) -> String {
        format!("{}://{}", self.runtime_name, instance.id)
    }

    /// The generation to report. With the gate off, the kubelet still keeps up a generation that was there `before`.
    pub fn observed_generation(&self, before: Option<i64>) -> Option<i64> {
        let tracked = self.enables(Gate::PodObservedGenerationTracking) || before.is_some();
        self.pod.metadata.generation.filter(|generation| tracked && *generation != 0)
    }
}
