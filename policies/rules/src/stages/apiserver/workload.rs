//! What the API server has against a workload itself, apart from its pod.

use serde_json::Value;

use crate::base::go::quote;
use crate::base::json;
use crate::base::prelude::*;
use crate::model::kinds::{Controller, Maker};
use crate::model::pod::Pod;
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(crate) static INVALID: Rule = Rule {
    id: "invalid-workload",
    source: Source::ApiServer,
    summary: "The API server refuses the workload's apiVersion, name, selector or restart policy.",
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
};

/// A label holds 63 characters, and the controller adds 11 to name each Job.
const MAX_CRON_JOB_NAME: usize = 52;

/// `pod` is the template as it was written.
pub(crate) fn validate(maker: &Maker, object: &Value, name: &str, pod: &Pod) -> Vec<Finding> {
    let Some(kind) = maker.kind else { return Vec::new() };
    let (controller, spec_path) = (kind.controller, maker.spec());
    let invalid = |field: FieldPath, detail: &str, fix: &str| {
        let message = format!("{field}: {detail}");
        INVALID.error(field, message).reason("Invalid").fix(fix)
    };
    let mut findings = Vec::new();
    let version = json::text_at(object, "apiVersion");
    if kind.is_built_in() && kind.api_version != version {
        let (served, kind) = (kind.api_version, kind.name);
        let message = format!("no matches for kind {} in version {}", quote(kind), quote(version));
        findings.push(
            INVALID.error(path!(apiVersion), message).reason("NotFound").fix(format!("Use apiVersion {served}.")),
        );
    }
    if controller == Controller::None {
        return findings;
    }
    if name.is_empty() {
        findings.push(invalid(
            path!(metadata.name),
            "Required value: name or generateName is required",
            "Name the workload.",
        ));
    }
    if controller == Controller::CronJob && name.len() > MAX_CRON_JOB_NAME {
        let detail = format!("Invalid value: {}: must be no more than {MAX_CRON_JOB_NAME} characters", quote(name));
        findings.push(invalid(path!(metadata.name), &detail, "Shorten the name."));
    }
    let is_batch = matches!(controller, Controller::Job | Controller::CronJob);
    let policy = pod.spec.restart_policy.given().unwrap_or("Always");
    if is_batch == (policy == "Always") {
        let field = path!(spec_path, template.spec.restartPolicy);
        findings.push(if is_batch {
            invalid(
                field,
                r#"Required value: valid values: "OnFailure", "Never""#,
                "Set restartPolicy to OnFailure or Never.",
            )
        } else {
            let detail = format!(r#"Unsupported value: {}: supported values: "Always""#, quote(policy));
            invalid(field, &detail, "Remove restartPolicy, or use a Job for pods that end.")
        });
    }
    if version == "apps/v1" {
        let selector = json::at(object, "spec.selector");
        let mut wanted = json::at(selector, "matchLabels").as_object().into_iter().flatten();
        if selector.is_null() {
            findings.push(invalid(
                path!(spec.selector),
                "Required value",
                "Add a selector that matches the template's labels.",
            ));
        } else if wanted.any(|(key, value)| {
            pod.metadata.labels.entry_of(key).is_none_or(|own| own != value.as_str().unwrap_or_default())
        }) {
            let detail = "Invalid value: `selector` does not match template `labels`";
            findings.push(invalid(
                path!(spec.template.metadata.labels),
                detail,
                "Give the template every label that the selector asks for.",
            ));
        }
    }
    findings
}
