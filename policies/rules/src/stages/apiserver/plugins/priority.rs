//! Priority: a pod's priority and preemption policy come from its class.

use k8s_openapi::api::scheduling::v1::PriorityClass;

use crate::base::prelude::*;
use crate::cluster::{Cluster, ContextKind, Presence};
use crate::model::pod::{CRITICAL_PRIORITY, Pod};
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(super) static REFUSED: Rule = Rule {
    id: "priority-class-refused",
    source: Source::ApiServer,
    summary: "The PriorityClass does not exist, or the pod's own priority or preemption policy differs from it.",
    help: "
        The API server sets a pod's `priority` from its PriorityClass. It refuses the pod if that class does not
        exist, or if the pod brings a different number of its own. A workload is applied all the same, and only a
        FailedCreate event tells. Create the class first, and leave `priority` out.
    ",
    example: Example::pod(
        "
        priorityClassName: system-cluster-critical
        priority: 1000  # wrong
        containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: Some("kubernetes/plugin/pkg/admission/priority/admission.go: admitPod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const PREEMPTS: &str = "PreemptLowerPriority";

/// Returns a refusal, or else the note that the class is assumed to exist.
pub(crate) fn admit(pod: &mut Pod, cluster: &Cluster) -> Option<Finding> {
    let (classes, field) = (&cluster.objects.priority_classes, || path!(spec.priorityClassName));
    let settings = |class: &PriorityClass| (class.value.unwrap_or_default(), class.preemption_policy.clone());
    let (value, policy) = match pod.spec.priority_class_name.text() {
        "system-node-critical" => (CRITICAL_PRIORITY + 1000, None),
        "system-cluster-critical" => (CRITICAL_PRIORITY, None),
        "" => {
            match classes.iter().filter(|(_, class)| class.global_default.on()).min_by_key(|(_, class)| class.value) {
                Some((name, class)) => {
                    pod.spec.priority_class_name = Some(name.clone());
                    settings(class)
                }
                None if cluster.has_all(ContextKind::PriorityClass, "") || pod.spec.priority.is_none() => (0, None),
                // A pod that was exported from a cluster has the values of a default class that nobody gave.
                None => (pod.spec.priority.unwrap_or_default(), pod.spec.preemption_policy.clone()),
            }
        }
        name => match classes.get(name) {
            Some(class) => settings(class),
            None if cluster.presence(ContextKind::PriorityClass, "", name) == Presence::Missing => {
                let finding = refusal(field(), format!("no PriorityClass with name {name} was found"));
                return Some(finding.fix("Create the PriorityClass, or name one that exists."));
            }
            None => return cluster.assumptions.note("PriorityClass", name, field),
        },
    };
    if let Some(own) = pod.spec.priority.replace(value).filter(|own| *own != value) {
        let message = conflict(&format!("integer value of priority ({own})"), &value.to_string());
        return Some(refusal(path!(spec.priority), message).fix("Remove priority; the class sets it."));
    }
    let policy = policy.unwrap_or_else(|| PREEMPTS.into());
    let own = pod.spec.preemption_policy.replace(policy.clone()).filter(|own| *own != policy)?;
    let message = conflict(&format!("string value of PreemptionPolicy ({own})"), &policy);
    Some(refusal(path!(spec.preemptionPolicy), message).fix("Remove preemptionPolicy; the class sets it."))
}

fn conflict(setting: &str, computed: &str) -> String {
    format!(
        "the {setting} must not be provided in pod spec; priority admission controller computed {computed} from the \
         given PriorityClass name"
    )
}

fn refusal(field: FieldPath, message: String) -> Finding {
    REFUSED.error(field, message).api_error(ApiError::PodForbidden)
}
