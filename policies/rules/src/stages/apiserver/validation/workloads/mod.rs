//! What the API server has against a workload itself, apart from its pod.

mod cron_job;
mod job;
mod rollout;
mod template_labels;

use self::template_labels::{check_match, refuse_labels};
use super::errors::{Area, Errors};
use super::{claims, selectors};
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{names, selector};
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::versions::{KubeComponent, VersionChange};
use crate::model::workload::WorkloadObject;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-workload",
        source: Source::ApiServer,
        summary: "The API server refuses the workload's apiVersion, name, selector or another of its own fields.",
        help: "
            The API server validates a workload's own fields as well as its pod template. `kubectl apply` fails with the
            message that the finding shows, and nothing is stored. Most often the selector asks for a label that the
            template lacks, or a Job has no `restartPolicy`. Correct the field that the finding names.
        ",
        example: Example::manifest(
            "
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec:
              selector: {matchLabels: {app: web}}
              template:
                metadata: {labels: {app: site}}  # wrong
                metadata: {labels: {app: web}}  # right
                spec:
                  containers: [{name: app, image: nginx}]
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/apps/validation/validation.go: ValidateDeploymentSpec"),
        denial: Denial::Never,
        warning: Warning::Always,
    },
    fix: "Correct the field as the message says.",
};

/// The longest name of a CronJob. A label holds 63 characters, and the controller adds 11 to name each Job.
const MAX_CRON_JOB_NAME: usize = 52;

pub(crate) fn unserved_version(workload: &WorkloadObject) -> Option<Finding> {
    let kind = workload.source.kind.filter(|kind| kind.is_built_in() && kind.api_version != workload.api_version)?;
    let message = format!("no matches for kind {} in version {}", quote(kind.name), quote(&workload.api_version));
    let finding = AREA.rule.error(path!(apiVersion), message).reason("NotFound");
    Some(finding.fix(format!("Use apiVersion {}.", kind.api_version)))
}

pub(super) fn check_name(workload: &WorkloadObject, errors: &mut Errors) {
    let (name, field) = (workload.name.as_str(), || path!(metadata.name));
    match workload.controller() {
        _ if name.is_empty() => errors.required(field(), "name or generateName is required"),
        Controller::CronJob if name.len() > MAX_CRON_JOB_NAME => {
            errors.invalid(field(), name, &format!("must be no more than {MAX_CRON_JOB_NAME} characters"));
            errors.fix_last(|_| "Shorten the name.".into());
        }
        Controller::StatefulSet => errors.format(name, names::dns_label, field),
        _ => errors.format(name, names::dns_subdomain, field),
    }
}

pub(super) fn check(workload: &WorkloadObject, template: &Pod, api: &KubeComponent, errors: &mut Errors) {
    if workload.controller() == Controller::CronJob {
        cron_job::check(&workload.cron, errors);
    }
    if workload.is_batch() {
        return job::check(workload, template, api, errors);
    }
    if workload.controller() == Controller::ReplicationController && workload.spec.template.is_none() {
        return errors.required(path!(spec.template), "");
    }
    check_lasting_template(workload, template, errors);
    check_selector(workload, template, errors);
    rollout::check(workload, api, errors);
    if workload.controller() == Controller::StatefulSet {
        check_stateful_set(workload, api, errors);
    }
}

/// Checks the template of a kind whose pods are never meant to end.
fn check_lasting_template(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    if let Some(policy) = template.spec.restart_policy.given().filter(|policy| *policy != "Always") {
        errors.unsupported(path!(spec.template.spec.restartPolicy), policy, &["Always"]);
        errors.fix_last(|_| "Remove restartPolicy, or use a Job for pods that end.".into());
    }
    if template.spec.active_deadline_seconds.is_some() {
        let kind = if workload.controller() == Controller::Deployment { "ReplicaSet" } else { &workload.kind };
        let detail = format!("activeDeadlineSeconds in {kind} is not Supported");
        errors.forbidden(path!(spec.template.spec.activeDeadlineSeconds), &detail);
    }
}

fn check_selector(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    let field = || path!(spec.selector);
    let Some(selector) = &workload.selector else {
        if workload.controller() == Controller::DaemonSet {
            refuse_labels(workload, template, errors);
            errors.point_last_at(field());
        } else {
            errors.required(field(), "");
        }
        return errors.fix_last(|_| "Add a selector that matches the template's labels.".into());
    };
    let kind = match workload.controller() {
        // Its selector defaults to its template's labels.
        Controller::ReplicationController => {
            if selector::is_empty(selector) && template.metadata.labels.entries().len() == 0 {
                errors.required(field(), "");
            }
            return check_match(workload, template, errors);
        }
        Controller::StatefulSet => "statefulset",
        Controller::DaemonSet => "daemonset",
        _ => "deployment",
    };
    selectors::check(&workload.selector, &field, errors);
    if selector::is_empty(selector) {
        errors.invalid_value(field(), &"{}", &format!("empty selector is invalid for {kind}"));
    }
    check_match(workload, template, errors);
}

fn check_stateful_set(workload: &WorkloadObject, api: &KubeComponent, errors: &mut Errors) {
    let spec = &workload.spec;
    if !matches!(spec.pod_management_policy.as_str(), "" | "OrderedReady" | "Parallel") {
        let detail = "must be 'OrderedReady' or 'Parallel'";
        errors.invalid(path!(spec.podManagementPolicy), &spec.pod_management_policy, detail);
    }
    let retention = &spec.persistent_volume_claim_retention_policy;
    for (policy, key) in [(&retention.when_deleted, "whenDeleted"), (&retention.when_scaled, "whenScaled")] {
        errors.one_of(policy.given(), &["Retain", "Delete"], || {
            path!(spec.persistentVolumeClaimRetentionPolicy).key(key)
        });
    }
    errors.not_negative(spec.ordinals.start, || path!(spec.ordinals.start));
    if !spec.service_name.is_empty() && api.has(VersionChange::ServiceNameIsValidated) {
        errors.format(&spec.service_name, names::dns_label, || path!(spec.serviceName));
    }
}

/// A StatefulSet's. The findings' fields start at the workload.
pub(crate) fn claim_templates(workload: &WorkloadObject) -> Vec<Finding> {
    let (mut findings, root) = (Vec::new(), FieldPath::ROOT);
    let mut errors = Errors::new(&AREA, &root, &mut findings);
    for (index, template) in workload.spec.volume_claim_templates.iter().enumerate() {
        claims::check_spec(&template.spec, &|| path!(spec.volumeClaimTemplates[index].spec), &mut errors);
    }
    findings
}
