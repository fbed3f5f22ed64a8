//! One request to the API server, in the detail that only admission policies ask for.

use alloc::rc::Rc;

use podfate_cel::Unknowns;
use serde_json::Value;

use super::update::Update;
use crate::base::prelude::*;

/// Stands for five random characters of a name or a hash.
pub(crate) const RANDOM: &str = "xxxxx";
/// Stands for the minute that ends the name of a CronJob's Job.
pub(crate) const SCHEDULED_MINUTE: &str = "00000000";
/// Stands for a time that has yet to come.
pub(crate) const SOME_TIME: &str = "2000-01-01T00:00:00Z";
pub(crate) const JOB_UID_LABELS: [&str; 2] = ["controller-uid", "batch.kubernetes.io/controller-uid"];
pub(crate) const SCHEDULED_AT: &str = "batch.kubernetes.io/cronjob-scheduled-timestamp";
/// The annotations that count a Deployment's rollouts and replicas on its ReplicaSet.
pub(crate) const ROLLOUT_ANNOTATIONS: [&str; 3] = [
    "deployment.kubernetes.io/revision",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
];

/// Who sends a request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sender {
    /// Whoever applies the manifest.
    #[default]
    Applier,
    /// The controller with this ServiceAccount in kube-system.
    Controller(&'static str),
    /// An operator, which gives its pods a name, labels and owners of its own.
    Operator,
}

/// What the cluster has under the name of an object that is applied.
#[derive(Clone, Debug, Default)]
pub(crate) enum Previous {
    /// Nothing, as far as anybody said, so the object is created.
    #[default]
    None,
    /// An object that was only named.
    Unseen,
    Seen(Rc<Update>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Submission {
    /// The workload, ReplicaSet or Job. Null for a pod, which the stages hold in their own form.
    pub object: Value,
    /// The fields that a controller gives a pod, and that only policies read.
    pub additions: Vec<(FieldPath, Value)>,
    pub sender: Sender,
    pub previous: Previous,
    /// Whether an API server has changed the object and warned of it already.
    pub is_under_review: bool,
    /// The object's fields whose values a tool has yet to fill in.
    pub open_fields: Vec<FieldPath>,
}

/// Marks what podfate makes up in any request's object.
pub(crate) fn made_up() -> Unknowns {
    const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
    const STAMP: &str = "a uid or a time that the server has yet to choose";
    let mut unknowns = Unknowns::default();
    unknowns.field(&["metadata", "managedFields"], "the object's managed fields");
    unknowns.value(&["metadata", "uid"], STAMP);
    unknowns.value(&["metadata", "creationTimestamp"], STAMP);
    unknowns.value(&["metadata", "annotations", SCHEDULED_AT], STAMP);
    unknowns.value(&["metadata", "ownerReferences", "*", "uid"], STAMP);
    unknowns.value(&["spec", "affinity", "nodeAffinity", REQUIRED, "*", "*", "matchFields", "*", "values"], "the node");
    for key in ROLLOUT_ANNOTATIONS {
        unknowns.value(&["metadata", "annotations", key], "the state of the rollout");
    }
    for place in [&["metadata"][..], &["spec", "selector"], &["spec", "template", "metadata"]] {
        unknowns.random(place, RANDOM);
        unknowns.random(place, SCHEDULED_MINUTE);
    }
    unknowns.random(&["spec", "volumes", "*", "name"], RANDOM);
    for list in ["containers", "initContainers"] {
        unknowns.random(&["spec", list, "*", "volumeMounts", "*", "name"], RANDOM);
    }
    unknowns
}
