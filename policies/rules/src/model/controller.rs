//! The controllers that make pods.

/// Who makes a workload's pods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "they are Kubernetes' kinds")]
pub(crate) enum Controller {
    /// The object is a Pod.
    None,
    Deployment,
    ReplicaSet,
    ReplicationController,
    DeploymentConfig,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
    /// The controller of an operator's kind, or of one that the user configured.
    Custom,
}
