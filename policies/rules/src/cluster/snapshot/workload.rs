//! Cuts a running workload down to what other pods and its own update are judged against.
//!
//! No variable, argument or annotation keeps its value. A digest stands for each field, so that a change still shows.

use serde_json::{Value, json};

use super::fields::keep;
use crate::base::json::at;
use crate::base::prelude::*;
use crate::model::fields::{DIGESTS, digests};
use crate::model::kinds::TemplateSource;

/// The fields beside the template.
const OF_CONTROLLER: &str = "completionMode completions ordinals parallelism paused podManagementPolicy replicas
    revisionHistoryLimit selector serviceName strategy suspend ttlSecondsAfterFinished updateStrategy
    volumeClaimTemplates.metadata.labels volumeClaimTemplates.metadata.name volumeClaimTemplates.spec";
const OF_POD: &str =
    "activeDeadlineSeconds affinity hostNetwork nodeName nodeSelector overhead preemptionPolicy priority
    priorityClassName resources restartPolicy runtimeClassName schedulingGates tolerations topologySpreadConstraints
    volumes.name volumes.persistentVolumeClaim";
const OF_CONTAINER: &str = "image name ports resources restartPolicy";

/// Null for an object of another kind, and for one that a controller has made.
pub(super) fn trim(object: &Value) -> Value {
    let sources = TemplateSource::all(object, &[]).unwrap_or_default();
    let owners = at(object, "metadata.ownerReferences").as_array().into_iter().flatten();
    let (Some(source), false) =
        (sources.iter().find(|it| it.kind.is_some()), owners.into_iter().any(|it| at(it, "controller") == true))
    else {
        return Value::Null;
    };
    let below = |parent: FieldPath, list: &'static str| {
        list.split_whitespace()
            .map(move |path| [parent.to_string(), path.into()].join(".").trim_start_matches('.').to_owned())
    };
    let pod = path!(source.template, spec);
    let mut paths =
        Vec::from_iter(below(FieldPath::ROOT, "apiVersion kind metadata.name metadata.namespace status.phase"));
    paths.extend(below(source.spec(), OF_CONTROLLER).filter(|_| !source.template.is_root()));
    paths.extend(below(source.template.clone(), "metadata.labels").chain(below(pod.clone(), OF_POD)));
    paths.extend(below(path!(pod, containers), OF_CONTAINER).chain(below(path!(pod, initContainers), OF_CONTAINER)));
    let mut kept = keep(object, paths.iter().map(String::as_str));
    if let Some(Value::Object(metadata)) = kept.get_mut("metadata") {
        metadata.insert("annotations".into(), json!({DIGESTS: digests(object)}));
    }
    kept
}
