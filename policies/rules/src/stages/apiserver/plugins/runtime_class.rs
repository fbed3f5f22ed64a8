//! RuntimeClass: a pod's overhead and part of its placement come from its class.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::quantity;
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::model::pod::Pod;
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(super) static REFUSED: Rule = Rule {
    id: "runtime-class-refused",
    source: Source::ApiServer,
    summary: "The RuntimeClass does not exist, or the pod's overhead or node selector conflicts with it.",
    help: "
        The API server copies a RuntimeClass's overhead, node selector and tolerations into each pod that names it. It
        refuses the pod if the class does not exist, or if the pod already says something else. A workload is applied
        all the same, and only a FailedCreate event tells. Create the class first, and leave `overhead` to it.
    ",
    example: Example::pod(
        "
        overhead: {cpu: 250m}  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/plugin/pkg/admission/runtimeclass/admission.go: Admit"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const LEAVE_OVERHEAD: &str = "Remove overhead; the RuntimeClass sets it.";

/// Returns a refusal, or else the note that the class is assumed to exist.
pub(crate) fn admit(pod: &mut Pod, cluster: &Cluster) -> Option<Finding> {
    let (name, field) = (pod.spec.runtime_class_name.given()?, || path!(spec.runtimeClassName));
    let Some(class) = cluster.objects.runtime_classes.get(name) else {
        if cluster.presence(ContextKind::RuntimeClass, "", name) != Presence::Missing {
            return cluster.assumptions.note("RuntimeClass", name, field);
        }
        let finding = refusal(field(), format!("pod rejected: RuntimeClass {} not found", quote(name)));
        return Some(finding.of_failed_lookup().fix("Create the RuntimeClass, or name one that exists."));
    };
    let spec = &mut pod.spec;
    if let Some(fixed) = &class.overhead {
        let own = quantity::amounts(&spec.overhead);
        if !own.is_empty() && own != quantity::amounts(&fixed.pod_fixed) {
            let message = "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead";
            return Some(refusal(path!(spec.overhead), message.into()).fix(LEAVE_OVERHEAD));
        }
        spec.overhead.clone_from(&fixed.pod_fixed);
    }
    let scheduling = class.scheduling.as_ref()?;
    for (key, value) in scheduling.node_selector.entries() {
        let own = spec.node_selector.get_or_insert_default().entry(key.clone()).or_insert_with(|| value.clone());
        if own != value {
            let message = format!(
                "conflict: runtimeClass.scheduling.nodeSelector[{key}] = {value}; pod.spec.nodeSelector[{key}] = {own}"
            );
            return Some(refusal(path!(spec.nodeSelector[key]), message).fix("Remove it; the RuntimeClass sets it."));
        }
    }
    spec.tolerations.get_or_insert_default().extend_from_slice(scheduling.tolerations.items());
    None
}

/// Checks the pod's overhead against its RuntimeClass, which the server does after validation.
pub(crate) fn check_overhead(pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    let has_none = match pod.spec.runtime_class_name.given() {
        Some(name) => cluster.objects.runtime_classes.get(name)?.overhead.is_none(),
        None => true,
    };
    if !has_none || pod.spec.overhead.entries().len() == 0 {
        return None;
    }
    let message = "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead";
    Some(refusal(path!(spec.overhead), message.into()).fix(LEAVE_OVERHEAD))
}

fn refusal(field: FieldPath, message: String) -> Finding {
    REFUSED.error(field, message).api_error(ApiError::PodForbidden)
}
