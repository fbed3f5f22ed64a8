//! An object as the API server holds it, with the parts marked that podfate has made up.

use alloc::borrow::Cow;

use podfate_cel::Unknowns;
use serde_json::{Value, json};

use crate::base::Step;
use crate::base::json::{at, text_at};
use crate::base::prelude::*;
use crate::model::pod::{PLACEHOLDER_UID, Pod, TOKEN_VOLUME_PREFIX};
use crate::model::schema::Schema;
use crate::model::submission::{JOB_UID_LABELS, Previous, RANDOM, SOME_TIME, Sender, Submission};
use crate::model::workload::{JOB_NAME_LABELS, generated_name};
use crate::stages::apiserver::request::{Request, Subject};

/// Writes a pod as policies see it. Before it has a uid, it has no status and no generated name either.
pub(super) fn write_pod(pod: &Pod, submission: &Submission, schema: &Schema) -> Value {
    let mut object = json!({"apiVersion": "v1", "kind": "Pod", "metadata": pod.metadata, "spec": pod.spec});
    submission.additions.iter().for_each(|(field, value)| field.set_in(&mut object, value.clone()));
    if let Some(index) = token_volume(pod) {
        let namespace = json!({"path": "namespace", "fieldRef": {"fieldPath": "metadata.namespace"}});
        let sources = json!([
            {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
            {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
            {"downwardAPI": {"items": [namespace]}},
        ]);
        path!(spec.volumes[index].projected.sources).set_in(&mut object, sources);
    }
    if !pod.uid().is_empty() {
        path!(status).set_in(&mut object, json!(pod.status));
        stamp(&mut object);
    } else if pod.metadata.generate_name.given().is_some_and(|prefix| generated_name(prefix) == pod.name()) {
        path!(metadata.name).clear_in(&mut object);
    }
    schema.normalize(&mut object);
    object
}

/// Reads a pod that policies have changed, without what only they were shown of `original`.
pub(super) fn read_pod(mut object: Value, original: &Pod, submission: &Submission) -> Option<Pod> {
    let plain = json!({"spec": original.spec});
    for (field, _) in submission.additions.iter().filter(|(field, _)| field.below(&path!(spec)).is_some()) {
        field.set_in(&mut object, field.find_in(&plain).clone());
    }
    let (mut pod, _) = Pod::read(&object, &FieldPath::ROOT).ok()?;
    if let Some(volume) = token_volume(&pod).and_then(|index| pod.spec.volumes.as_mut()?.get_mut(index)) {
        volume.projected = Some(v1::ProjectedVolumeSource::default());
    }
    pod.metadata.name.get_or_insert_with(|| original.name().into());
    pod.metadata.namespace.clone_from(&original.metadata.namespace);
    pod.metadata.generate_name.clone_from(&original.metadata.generate_name);
    Some(pod)
}

/// The index of the volume that the ServiceAccount plugin has added.
fn token_volume(pod: &Pod) -> Option<usize> {
    let is_added = |volume: &v1::Volume| volume.name.strip_prefix(TOKEN_VOLUME_PREFIX) == Some(RANDOM);
    pod.spec.volumes.items().iter().position(|volume| is_added(volume) && volume.projected.is_some())
}

/// Gives a workload, ReplicaSet or Job what the server adds between mutation and validation.
pub(in crate::stages::apiserver) fn prepare(Request { subject, submission, workload, cluster, .. }: &mut Request) {
    if let Some(submission) = submission.as_mut().filter(|_| *subject != Subject::Pod) {
        prepare_workload(&mut submission.object, &workload.name, &cluster.policies.schema);
    }
}

/// `name` is for an object that has only a `generateName`.
pub(super) fn prepare_workload(object: &mut Value, name: &str, schema: &Schema) {
    path!(status).clear_in(object);
    schema.normalize(object);
    fill(object, path!(metadata.name), name);
    stamp(object);
    match text_at(object, "kind") {
        "DaemonSet" => fill(object, path!(metadata.annotations["deprecated.daemonset.template.generation"]), "1"),
        "Job" if at(object, "spec.manualSelector") != true => generate_selector(object),
        _ => {}
    }
}

fn fill(object: &mut Value, field: FieldPath, value: impl Into<Value>) {
    if field.find_in(object).is_null() {
        field.set_in(object, value.into());
    }
}

fn stamp(object: &mut Value) {
    fill(object, path!(metadata.uid), PLACEHOLDER_UID);
    fill(object, path!(metadata.creationTimestamp), SOME_TIME);
    fill(object, path!(metadata.generation), 1);
}

fn generate_selector(job: &mut Value) {
    let (name, labels) = (String::from(text_at(job, "metadata.name")), path!(spec.template.metadata.labels));
    // A Job without labels of its own shares its template's.
    let is_shared = job.pointer("/metadata/labels").is_some_and(|own| own == labels.find_in(job));
    JOB_NAME_LABELS.iter().for_each(|key| fill(job, labels.clone().key(key), name.as_str()));
    JOB_UID_LABELS.iter().for_each(|key| fill(job, labels.clone().key(key), PLACEHOLDER_UID));
    fill(job, path!(spec.selector.matchLabels["batch.kubernetes.io/controller-uid"]), PLACEHOLDER_UID);
    if is_shared {
        let all = labels.find_in(job).clone();
        path!(metadata.labels).set_in(job, all);
    }
}

/// The parts of a request's object that podfate has made up or was not told.
pub(super) fn unknowns<'a>(made_up: &'a Unknowns, submission: &Submission) -> Cow<'a, Unknowns> {
    let mut unknowns = Cow::Borrowed(made_up);
    if !matches!(submission.previous, Previous::None) {
        for field in [&["metadata", "generation"][..], &["metadata", "resourceVersion"], &["status"]] {
            unknowns.to_mut().field(field, "the state of the object that is updated");
        }
    }
    if submission.sender == Sender::Operator {
        for key in ["name", "generateName", "labels", "annotations", "ownerReferences"] {
            unknowns.to_mut().field(&["metadata", key], "the name, labels and owners that the operator gives its pods");
        }
    }
    for field in &submission.open_fields {
        // A policy may move a list's items.
        let steps = field.steps().iter().map(|step| if let Step::Key(key) = step { key.as_ref() } else { "*" });
        unknowns.to_mut().field(&Vec::from_iter(steps), "a value that is filled in when the workload is applied");
    }
    unknowns
}
