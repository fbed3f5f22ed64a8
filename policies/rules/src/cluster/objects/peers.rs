//! What the workloads of one input take from each other, and give to each other.

use crate::base::prelude::*;
use crate::base::quantity::Amounts;
use crate::model::pod::Pod;

/// A workload's namespace, kind and name.
pub(crate) type WorkloadKey = (String, String, String);

/// What is in use of each quota of one namespace, by the quota's name.
pub(crate) type QuotaUse = BTreeMap<String, Amounts>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Peers {
    /// The schedulers that have placed a pod.
    pub schedulers: BTreeSet<String>,
    /// The workloads that the cluster has already, and that a quota's `status.used` therefore counts.
    pub existing: BTreeSet<WorkloadKey>,
    /// What `status.used` counts of the workloads that are replaced or removed, as negative amounts, by namespace.
    pub quota_freed: BTreeMap<String, QuotaUse>,
    /// What the workloads before each one take, in the order of the input.
    pub quota_before: BTreeMap<WorkloadKey, QuotaUse>,
    /// What all that fit take together, by namespace.
    pub quota_in_all: BTreeMap<String, QuotaUse>,
    /// The labels of the pods that no controller owns, by namespace and name.
    pub bare_pods: BTreeMap<String, BTreeMap<String, Labels>>,
    /// The labels of every pod that exists or that a workload makes, by namespace.
    pub pod_labels: BTreeMap<String, BTreeSet<Labels>>,
}

impl Peers {
    pub fn add_labels_of(&mut self, pod: &Pod) {
        self.pod_labels
            .entry(pod.namespace().into())
            .or_default()
            .insert(pod.metadata.labels.clone().unwrap_or_default());
    }
}
