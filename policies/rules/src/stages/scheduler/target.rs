//! The nodes that a pod may be judged on.

use crate::cluster::nodes::residents::Resident;
use crate::cluster::placement::affinity;
use crate::cluster::{Cluster, Node, Pool};
use crate::model::pod::Pod;
use crate::model::pod::placement::names_windows;

/// A node that a pod may land on.
#[derive(Clone, Copy)]
pub(crate) struct TargetNode<'a> {
    pub pool: &'a Pool,
    pub node: Node<'a>,
    /// Whether the pod comes here without the scheduler.
    pub is_bound: bool,
    pub residents: &'a [Resident],
    pub(super) fit: Fit,
}

/// How the pod comes to be judged on a pool.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Certain,
    /// No pool suits it for certain, and this one leaves a label open.
    Doubtful,
    /// A DaemonSet makes it for this pool, where it does not fit.
    Pending,
}

impl<'a> TargetNode<'a> {
    /// Any node of the pool, picked by the scheduler.
    pub fn scheduled(pool: &'a Pool) -> Self {
        Self { pool, node: pool.typical_node(), is_bound: false, residents: &[], fit: Fit::Certain }
    }

    /// Any node of the pool, without the scheduler.
    pub fn bound(pool: &'a Pool) -> Self {
        Self { is_bound: true, ..Self::scheduled(pool) }
    }

    pub fn named(cluster: &'a Cluster, name: &str) -> Option<Self> {
        let (pool, node) = cluster.node(name)?;
        Some(Self { pool, node, is_bound: true, residents: cluster.residents(name), fit: Fit::Certain })
    }

    pub fn is_doubtful(&self) -> bool {
        self.fit == Fit::Doubtful
    }
}

/// The pools to consider: all of them, or the one stock node that the pod asks for.
pub(crate) fn pools_for<'a>(pod: &Pod, cluster: &'a Cluster) -> &'a [Pool] {
    let [linux, windows] = cluster.pools.as_slice() else { return &cluster.pools };
    if !cluster.is_stock() {
        return &cluster.pools;
    }
    let wants_windows = selects(pod, windows) && (!selects(pod, linux) || names_windows(pod));
    core::slice::from_ref(if wants_windows { windows } else { linux })
}

pub(super) fn selects(pod: &Pod, pool: &Pool) -> bool {
    affinity::mismatch(pod, pool.typical_node()).is_none()
}
