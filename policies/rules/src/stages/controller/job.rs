//! A Job's pod carries the Job's name, and an indexed one its index.

use super::labels::label;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::workload::{JOB_NAME_LABELS, Spec};

const INDEX_KEY: &str = "batch.kubernetes.io/job-completion-index";

/// A label that the template has already stays, for validation to judge.
pub(super) fn label_with_name(pod: &mut Pod, job: &str) {
    for key in JOB_NAME_LABELS {
        pod.metadata.labels.get_or_insert_default().entry(key.into()).or_insert_with(|| job.into());
    }
}

/// Returns the start of the pod's name. Of an indexed Job this makes the last pod, which has the longest.
pub(super) fn mark(pod: &mut Pod, job: &str, spec: &Spec) -> String {
    if !spec.is_indexed() {
        return format!("{job}-");
    }
    let index = (spec.completions.unwrap_or(1).max(1) - 1).to_string();
    label(pod, INDEX_KEY, &index);
    pod.metadata.annotations.get_or_insert_default().insert(INDEX_KEY.into(), index.clone());
    pod.spec.hostname = Some(format!("{job}-{index}"));
    let variable = v1::EnvVar { name: "JOB_COMPLETION_INDEX".into(), value: Some(index.clone()), value_from: None };
    for variables in pod.containers_mut().map(|container| container.env.get_or_insert_default()) {
        if variables.iter().all(|own| own.name != variable.name) {
            variables.push(variable.clone());
        }
    }
    format!("{job}-{index}-")
}

pub(super) fn origin(field: &FieldPath) -> Option<FieldPath> {
    JOB_NAME_LABELS.iter().any(|key| *field == path!(metadata.labels[*key])).then(|| path!(metadata.name))
}
