//! What each controller sends to the API server, in the detail that an admission policy can see.

use serde_json::{Value, json};

use crate::base::json::at;
use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::pod::{PLACEHOLDER_UID, Pod};
use crate::model::submission::{
    JOB_UID_LABELS, RANDOM, ROLLOUT_ANNOTATIONS, SCHEDULED_AT, SCHEDULED_MINUTE, SOME_TIME, Sender, Submission,
};
use crate::model::workload::WorkloadObject;

/// The ReplicaSet of a Deployment or the Job of a CronJob. `stored` is the workload as the server holds it.
pub(crate) fn between(workload: &WorkloadObject, stored: &Value) -> Option<Submission> {
    let (kind, name) = child(workload)?;
    let (mut object, account) = if kind == "Job" {
        (job(at(stored, "spec.jobTemplate")), "cronjob-controller")
    } else {
        (replica_set(stored, workload.template_hash), "deployment-controller")
    };
    path!(metadata.name).set_in(&mut object, name.into());
    path!(metadata.namespace).set_in(&mut object, at(stored, "metadata.namespace").clone());
    path!(metadata.ownerReferences).set_in(&mut object, owners(&workload.api_version, &workload.kind, &workload.name));
    Some(Submission { object, sender: Sender::Controller(account), ..Submission::default() })
}

/// The kind and name of the object between a workload and its pods.
pub(crate) fn child(workload: &WorkloadObject) -> Option<(&'static str, String)> {
    match workload.controller() {
        _ if !workload.is_validated() => None,
        Controller::Deployment => Some(("ReplicaSet", format!("{}-{}", workload.name, workload.template_hash))),
        Controller::CronJob => Some(("Job", format!("{}-{SCHEDULED_MINUTE}", workload.name))),
        _ => None,
    }
}

fn replica_set(deployment: &Value, hash: &str) -> Value {
    let mut set = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet"});
    for key in ["minReadySeconds", "replicas", "selector", "template"] {
        path!(spec).key(key).set_in(&mut set, at(at(deployment, "spec"), key).clone());
    }
    for labels in [path!(spec.selector.matchLabels), path!(spec.template.metadata.labels)] {
        labels.key("pod-template-hash").set_in(&mut set, hash.into());
    }
    let labels = at(&set, "spec.template.metadata.labels").clone();
    path!(metadata.labels).set_in(&mut set, labels);
    let mut annotations = at(deployment, "metadata.annotations").as_object().cloned().unwrap_or_default();
    annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    annotations.extend(ROLLOUT_ANNOTATIONS.map(|key| (key.into(), "1".into())));
    path!(metadata.annotations).set_in(&mut set, annotations.into());
    set
}

fn job(template: &Value) -> Value {
    let metadata = ["labels", "annotations"].map(|key| (key, at(at(template, "metadata"), key).clone()));
    let mut job = json!({"apiVersion": "batch/v1", "kind": "Job", "spec": at(template, "spec")});
    path!(metadata).set_in(&mut job, Value::from_iter(metadata));
    path!(metadata.annotations[SCHEDULED_AT]).set_in(&mut job, SOME_TIME.into());
    job
}

fn owners(api_version: &str, kind: &str, name: &str) -> Value {
    json!([{
        "apiVersion": api_version, "kind": kind, "name": name, "uid": PLACEHOLDER_UID,
        "controller": true, "blockOwnerDeletion": true,
    }])
}

/// Who sends a workload's pod, and what it has beyond [`make_pod`](super::make_pod)'s.
pub(crate) fn of_pod(workload: &WorkloadObject, pod: &Pod) -> Submission {
    if !workload.is_validated() {
        return Submission { sender: Sender::Operator, ..Submission::default() };
    }
    let (kind, name) = child(workload).unwrap_or((&workload.kind, workload.name.clone()));
    let mut additions = vec![(path!(metadata.ownerReferences), owners(&workload.api_version, kind, &name))];
    let account = match kind {
        "ReplicaSet" => "replicaset-controller",
        "StatefulSet" => {
            additions.push((path!(metadata.generateName), format!("{name}-").into()));
            "statefulset-controller"
        }
        "DaemonSet" => {
            let node = json!({"key": "metadata.name", "operator": "In", "values": [RANDOM]});
            let required = path!(spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution);
            additions.push((required, json!({"nodeSelectorTerms": [{"matchFields": [node]}]})));
            additions.push((path!(metadata.labels["controller-revision-hash"]), workload.template_hash.into()));
            additions.push((path!(metadata.labels["pod-template-generation"]), "1".into()));
            "daemon-set-controller"
        }
        "Job" => {
            let labels = JOB_UID_LABELS.iter().filter(|_| !workload.spec.manual_selector);
            additions.extend(labels.map(|key| (path!(metadata.labels[*key]), PLACEHOLDER_UID.into())));
            let mut finalizers = BTreeSet::from_iter(pod.metadata.finalizers.items().iter().map(String::as_str));
            finalizers.insert("batch.kubernetes.io/job-tracking");
            additions.push((path!(metadata.finalizers), Value::from_iter(finalizers)));
            "job-controller"
        }
        _ => "replication-controller",
    };
    Submission { additions, sender: Sender::Controller(account), ..Submission::default() }
}
