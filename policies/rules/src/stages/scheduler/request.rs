//! What the scheduler is asked to place.

use crate::cluster::Cluster;
use crate::model::pod::StoredPod;
use crate::model::workload::WorkloadObject;

/// One workload before the scheduler.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub workload: &'a WorkloadObject,
    pub pod: &'a StoredPod,
    pub cluster: &'a Cluster,
}
