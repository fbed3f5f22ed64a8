//! The updates that the API server refuses, since they change what is immutable.

mod claim;
mod data;
mod refusal;
mod workloads;

pub(super) use self::refusal::IMMUTABLE;
use crate::base::json::text_at;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::Finding;
use crate::model::update::Update;

/// Finds what the API server refuses in an update. The fields start at the object.
pub(crate) fn check(update: &Update, cluster: &Cluster) -> Vec<Finding> {
    if update.is_forced || update.differences.is_empty() {
        return Vec::new();
    }
    match text_at(&update.new, "kind") {
        "DaemonSet" | "Deployment" | "ReplicaSet" => workloads::selector(update).into_iter().collect(),
        "StatefulSet" => workloads::stateful_set(update, &cluster.api),
        "Job" => workloads::job(update, &cluster.api),
        "Pod" => workloads::pod(update).into_iter().collect(),
        "PersistentVolumeClaim" => claim::check(update, cluster),
        "ConfigMap" | "Secret" => data::check(update),
        _ => Vec::new(),
    }
}
