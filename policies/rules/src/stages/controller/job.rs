//! A Job's pod carries the Job's name, and an indexed one its index.

use serde::Deserialize;

use super::{generated_name, label};
use crate::base::prelude::*;
use crate::model::pod::Pod;

const NAME_LABELS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];
const INDEX_KEY: &str = "batch.kubernetes.io/job-completion-index";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spec {
    completion_mode: String,
    completions: Option<i32>,
}

/// Returns the pod's name. Of an indexed Job this makes the last pod, which has the longest.
pub(super) fn mark(pod: &mut Pod, job: &str, spec: &Spec) -> String {
    for key in NAME_LABELS {
        label(pod, key, job);
    }
    if spec.completion_mode != "Indexed" {
        return generated_name(&format!("{job}-"));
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
    generated_name(&format!("{job}-{index}-"))
}

pub(super) fn origin(field: &FieldPath) -> Option<FieldPath> {
    NAME_LABELS.iter().any(|key| *field == path!(metadata.labels[*key])).then(|| path!(metadata.name))
}
