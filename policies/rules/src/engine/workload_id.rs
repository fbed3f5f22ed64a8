//! The kind, namespace and name by which waivers and baselines pick a workload.

/// The workload that waivers are chosen for.
pub(super) struct WorkloadId<'a> {
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}
