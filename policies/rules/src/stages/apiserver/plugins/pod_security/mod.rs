//! Pod Security: the level that a namespace's labels, or else the cluster's defaults, hold its pods to.

mod baseline;
mod policy;
mod restricted;
mod violation;

use self::policy::{Level, Policies, Policy};
use self::violation::Violation;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static ENFORCED: Rule = Rule {
    id: "pod-security-refused",
    source: Source::ApiServer,
    summary: "The pod violates the Pod Security level that its namespace enforces.",
    help: "
        The label `pod-security.kubernetes.io/enforce` sets a namespace's level, and the API server's admission
        configuration may give a default. Only pods are refused. A workload is applied with a warning, and then only a
        FailedCreate event tells. The message lists everything that must change.
    ",
    example: Example::pod(
        "
        hostNetwork: true  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Namespace
        metadata:
          name: default
          labels: {pod-security.kubernetes.io/enforce: baseline}
        "),
    upstream: Some("pod-security-admission/admission/admission.go: Admission.ValidatePod"),
    denial: Denial::Never,
    warning: Warning::UnlessPodSecurityWarns,
};

pub(crate) static REPORTED: Rule = Rule {
    id: "pod-security-reported",
    source: Source::ApiServer,
    summary: "The pod violates a Pod Security level that its namespace only warns of or audits.",
    help: "
        The labels `pod-security.kubernetes.io/warn` and `audit` stop no pod. They usually come before `enforce`, so the
        pod will be refused once that follows. podfate gives a warning for `warn`, and a note for `audit`.
    ",
    example: Example::pod(
        "
        hostNetwork: true  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        apiVersion: v1
        kind: Namespace
        metadata:
          name: default
          labels: {pod-security.kubernetes.io/warn: baseline}
        "),
    upstream: Some("pod-security-admission/admission/admission.go: Admission.EvaluatePod"),
    denial: Denial::Never,
    warning: Warning::Never,
};

/// The gravest mode that the pod violates. The others would only repeat it.
pub(crate) fn check(workload: &WorkloadObject, pod: &Pod, cluster: &Cluster) -> Option<Finding> {
    if is_exempt(workload, pod, cluster) {
        return None;
    }
    let Policies { enforce, warn, audit } = Policies::of(pod.namespace(), cluster);
    if let Some(error) = judge(pod, &enforce, |field, all| ENFORCED.error(field, format!("violates PodSecurity {all}")))
    {
        return Some(error.api_error(ApiError::PodForbidden));
    }
    let message = |all| format!("would violate PodSecurity {all}");
    // Most namespaces warn of the very level that they enforce, which the pod has passed.
    let warning = (warn != enforce).then(|| judge(pod, &warn, |field, all| REPORTED.warning(field, message(all))));
    if let Some(warning) = warning.flatten() {
        return Some(warning.consequence("The pod starts, and kubectl prints a warning."));
    }
    let note = judge(pod, &audit, |field, all| REPORTED.note(field, message(all)))?;
    Some(note.consequence("The pod starts, and the audit log records it."))
}

/// Whether the API server itself warns whoever applies a workload with this pod.
pub(crate) fn is_warned_of(pod: &Pod, cluster: &Cluster) -> bool {
    !violations(pod, &Policies::of(pod.namespace(), cluster).warn).is_empty()
}

fn violations(pod: &Pod, policy: &Policy) -> Vec<Violation> {
    match policy.level {
        Level::Privileged => Vec::new(),
        Level::Baseline => baseline::violations(pod, policy),
        Level::Restricted => {
            baseline::violations(pod, policy).into_iter().chain(restricted::violations(pod, policy)).collect()
        }
    }
}

/// The pod's violations as one finding. `finding` is given the first field at fault, and the server's list of all.
fn judge(pod: &Pod, policy: &Policy, finding: impl FnOnce(FieldPath, String) -> Finding) -> Option<Finding> {
    let violations = violations(pod, policy);
    let field = violations.first()?.field.clone();
    let listed: Vec<String> = violations.iter().map(|it| format!("{} ({})", it.reason, it.detail)).collect();
    let fix = format!(
        "Change the pod as the message says, or use a namespace that does not ask for {}.",
        policy.level.name()
    );
    let user = violations.iter().any(|it| it.reason == restricted::MAY_BE_ROOT).then(|| path!(runAsUser));
    Some(finding(field, format!("{}: {}", quote(&policy.to_string()), listed.join(", "))).depending_on(user).fix(fix))
}

fn is_exempt(workload: &WorkloadObject, pod: &Pod, cluster: &Cluster) -> bool {
    let Some(configuration) = &cluster.objects.pod_security else { return false };
    let (exempt, has) = (&configuration.exemptions, |list: &[String], name: &str| list.iter().any(|item| item == name));
    let creator = match workload.controller() {
        Controller::Deployment | Controller::ReplicaSet => Some("replicaset"),
        Controller::ReplicationController | Controller::DeploymentConfig => Some("replication"),
        Controller::StatefulSet => Some("statefulset"),
        Controller::DaemonSet => Some("daemon-set"),
        Controller::Job | Controller::CronJob => Some("job"),
        Controller::None | Controller::Custom => None,
    };
    has(&exempt.namespaces, pod.namespace())
        || pod.spec.runtime_class_name.given().is_some_and(|class| has(&exempt.runtime_classes, class))
        || creator
            .is_some_and(|it| has(&exempt.usernames, &format!("system:serviceaccount:kube-system:{it}-controller")))
}
