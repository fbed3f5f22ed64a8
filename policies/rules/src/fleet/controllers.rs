//! What each controller adds to its template. Random parts of names are `x`s, at their full length.

use serde::Deserialize;
use serde_json::Value;

use crate::apiserver::plugins::toleration;
use crate::cluster::group_and_kind;
use crate::json::{self, go::quote, near_miss};
use crate::options::Options;
use crate::pod::Pod;
use crate::prelude::*;
use crate::report::{Finding, InputError, Rule, source};

pub(crate) const INVALID: Rule = Rule {
    id: "invalid-workload",
    source: source::API_SERVER,
    summary: "The API server refuses the workload's apiVersion, name, selector or restart policy.",
};

const TEMPLATE_HASH: &str = "xxxxxxxxxx";
const MAX_GENERATED_PREFIX: usize = 58;
/// A label holds 63 characters, and the controller adds 11 to name each Job.
const MAX_CRON_JOB_NAME: usize = 52;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "they are Kubernetes' kinds")]
pub(crate) enum Controller {
    None,
    Deployment,
    ReplicaSet,
    ReplicationController,
    DeploymentConfig,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
    Custom,
}

/// The served apiVersion, the kind, its controller and the path of its template.
const KINDS: &[(&str, &str, Controller, &str)] = &[
    ("v1", "Pod", Controller::None, ""),
    ("v1", "ReplicationController", Controller::ReplicationController, "spec.template"),
    ("apps/v1", "Deployment", Controller::Deployment, "spec.template"),
    ("apps/v1", "ReplicaSet", Controller::ReplicaSet, "spec.template"),
    ("apps/v1", "StatefulSet", Controller::StatefulSet, "spec.template"),
    ("apps/v1", "DaemonSet", Controller::DaemonSet, "spec.template"),
    ("batch/v1", "Job", Controller::Job, "spec.template"),
    ("batch/v1", "CronJob", Controller::CronJob, "spec.jobTemplate.spec.template"),
    ("argoproj.io/v1alpha1", "Rollout", Controller::Deployment, "spec.template"),
    ("apps.openshift.io/v1", "DeploymentConfig", Controller::DeploymentConfig, "spec.template"),
];

fn built_in(object: &Value) -> Option<&'static (&'static str, &'static str, Controller, &'static str)> {
    let (group, kind) = group_and_kind(object);
    // No custom resource can have a group without a dot, so any such group means the built-in kind.
    let has_group = |served: &str| match served.split_once('/').filter(|(served, _)| served.contains('.')) {
        Some((served, _)) => served == group || (kind == "DeploymentConfig" && group.is_empty()),
        None => !group.contains('.'),
    };
    KINDS.iter().find(|(served, known, ..)| *known == kind && has_group(served))
}

/// Skipping `kind: deployment` as some other object would be a silent pass.
fn misspelt_kind(group: &str, kind: &str) -> Option<&'static str> {
    let kinds = KINDS.iter().filter(|(served, ..)| !served.contains('.')).map(|(_, known, ..)| *known);
    if group.contains('.') || kinds.clone().any(|known| known == kind) {
        return None;
    }
    near_miss::nearest(kind.trim().trim_end_matches(['s', '.', ',', ';']), kinds)
}

/// The object's controller and the path of its template, if it makes pods.
pub(super) fn of<'a>(object: &Value, options: &'a Options) -> Result<Option<(Controller, &'a str)>, InputError> {
    let (group, kind) = group_and_kind(object);
    let mut custom =
        options.custom_kinds.iter().filter(|it| it.kind == kind && it.group.as_ref().is_none_or(|it| it == group));
    if let Some(template) = custom.next().map(|custom| custom.template.trim_start_matches('.')) {
        return match json::at(object, template).get("spec") {
            Some(_) => Ok(Some((Controller::Custom, template))),
            None => {
                Err(InputError::new(template, format!("{kind} has no pod template at the configured path {template}")))
            }
        };
    }
    if let Some(meant) = misspelt_kind(group, kind) {
        return Err(InputError::new("kind", format!("there is no kind {}; did you mean {meant}?", quote(kind))));
    }
    // Such a Rollout takes its template from a Deployment, which is judged by itself.
    let borrows_template = kind == "Rollout" && object["spec"].get("workloadRef").is_some();
    Ok(built_in(object).filter(|_| !borrows_template).map(|(_, _, controller, template)| (*controller, *template)))
}

pub(super) fn generated_name(prefix: &str) -> String {
    format!("{}xxxxx", &prefix[..prefix.floor_char_boundary(MAX_GENERATED_PREFIX)])
}

/// The fields of a controller's spec that shape its pods.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    replicas: Option<i32>,
    ordinals: BTreeMap<String, i32>,
    service_name: String,
    volume_claim_templates: Vec<Claim>,
    completion_mode: String,
    completions: Option<i32>,
}

#[derive(Deserialize)]
struct Claim {
    #[serde(default)]
    metadata: crate::cluster::kinds::Metadata,
}

/// Turns the template into a pod, and returns what the API server has against the workload itself.
pub(super) fn make_pod(
    controller: Controller,
    object: &Value,
    template: &str,
    name: &str,
    pod: &mut Pod,
) -> Result<Vec<Finding>, InputError> {
    let spec_path = template.strip_suffix(".template").unwrap_or_default();
    let findings =
        if controller == Controller::Custom { Vec::new() } else { validate(controller, object, spec_path, name, pod) };
    if controller == Controller::None {
        pod.metadata.name = Some(name.into());
        return Ok(findings);
    }
    pod.metadata.uid = None;
    let spec = || json::read::<Spec>(json::at(object, spec_path), spec_path);
    let prefix = match controller {
        Controller::Deployment => {
            label(pod, "pod-template-hash", TEMPLATE_HASH);
            format!("{name}-{TEMPLATE_HASH}-")
        }
        Controller::DeploymentConfig => {
            // An image trigger fills in a blank image before the first pod is made.
            let blank = pod.containers_mut().filter(|container| container.image.text().trim().is_empty());
            blank.for_each(|container| container.image = Some("image-from-trigger".into()));
            format!("{name}-1-")
        }
        Controller::StatefulSet => {
            give_identity(pod, name, &spec()?);
            return Ok(findings);
        }
        Controller::DaemonSet => {
            tolerate_node_conditions(pod);
            format!("{name}-")
        }
        Controller::Job => make_job_pod(pod, name, &spec()?),
        Controller::CronJob => make_job_pod(pod, &format!("{name}-00000000"), &spec()?),
        _ => format!("{name}-"),
    };
    pod.metadata.name = Some(generated_name(&prefix));
    Ok(findings)
}

/// Lays an error in a field that the controller fills in at the door of the field that the user wrote.
pub(super) fn blame_origin(controller: Controller, finding: &mut Finding) -> bool {
    let is_set = controller == Controller::StatefulSet;
    let is_from_name = match finding.field.as_str() {
        "spec.subdomain" if is_set => {
            finding.field = "spec.serviceName".into();
            return true;
        }
        "spec.hostname"
        | "metadata.labels.controller-revision-hash"
        | r#"metadata.labels["statefulset.kubernetes.io/pod-name"]"# => is_set,
        "metadata.labels.job-name" | r#"metadata.labels["batch.kubernetes.io/job-name"]"# => {
            matches!(controller, Controller::Job | Controller::CronJob)
        }
        _ => false,
    };
    if is_from_name {
        finding.field = "metadata.name".into();
        finding.fix = "Change the workload's name, from which its controller derives this value.".into();
    }
    is_from_name
}

fn label(pod: &mut Pod, key: &str, value: &str) {
    pod.metadata.labels.get_or_insert_default().insert(key.into(), value.into());
}

/// The last ordinal has the longest name.
fn give_identity(pod: &mut Pod, set: &str, spec: &Spec) {
    let first = i64::from(spec.ordinals.get("start").copied().unwrap_or_default());
    let ordinal = (first + i64::from(spec.replicas.unwrap_or(1).max(1)) - 1).to_string();
    let name = format!("{set}-{ordinal}");
    label(pod, "statefulset.kubernetes.io/pod-name", &name);
    label(pod, "apps.kubernetes.io/pod-index", &ordinal);
    label(pod, "controller-revision-hash", &format!("{set}-{TEMPLATE_HASH}"));
    for claim in spec.volume_claim_templates.iter().map(|claim| &claim.metadata.name) {
        let source = v1::PersistentVolumeClaimVolumeSource { claim_name: format!("{claim}-{name}"), read_only: None };
        let volume = v1::Volume { name: claim.clone(), persistent_volume_claim: Some(source), ..v1::Volume::default() };
        let volumes = pod.spec.volumes.get_or_insert_default();
        match volumes.iter_mut().find(|own| own.name == *claim) {
            Some(own) => *own = volume,
            None => volumes.push(volume),
        }
    }
    pod.spec.subdomain = Some(spec.service_name.clone());
    pod.spec.hostname = Some(name.clone());
    pod.metadata.name = Some(name);
}

fn tolerate_node_conditions(pod: &mut Pod) {
    let network = pod.spec.host_network.on().then_some("network-unavailable");
    let unschedulable =
        ["disk-pressure", "memory-pressure", "pid-pressure", "unschedulable"].into_iter().chain(network);
    let all = [("not-ready", "NoExecute"), ("unreachable", "NoExecute")]
        .into_iter()
        .chain(unschedulable.map(|key| (key, "NoSchedule")));
    let added = all.map(|(key, effect)| toleration(&format!("node.kubernetes.io/{key}"), effect));
    pod.spec.tolerations.get_or_insert_default().extend(added);
}

/// Returns the prefix of the pod's name.
fn make_job_pod(pod: &mut Pod, job: &str, spec: &Spec) -> String {
    label(pod, "job-name", job);
    label(pod, "batch.kubernetes.io/job-name", job);
    if spec.completion_mode != "Indexed" {
        return format!("{job}-");
    }
    let (key, index) =
        ("batch.kubernetes.io/job-completion-index", (spec.completions.unwrap_or(1).max(1) - 1).to_string());
    label(pod, key, &index);
    pod.metadata.annotations.get_or_insert_default().insert(key.into(), index.clone());
    pod.spec.hostname = Some(format!("{job}-{index}"));
    let variable = v1::EnvVar { name: "JOB_COMPLETION_INDEX".into(), value: Some(index.clone()), value_from: None };
    for variables in pod.containers_mut().map(|container| container.env.get_or_insert_default()) {
        if variables.iter().all(|own| own.name != variable.name) {
            variables.push(variable.clone());
        }
    }
    format!("{job}-{index}-")
}

fn validate(controller: Controller, object: &Value, spec_path: &str, name: &str, pod: &Pod) -> Vec<Finding> {
    let invalid = |field: &str, detail: &str, fix: &str| {
        INVALID.error(field, format!("{field}: {detail}")).reason("Invalid").fix(fix)
    };
    let mut findings = Vec::new();
    let version = json::text_at(object, "apiVersion");
    let retired = built_in(object).filter(|(served, ..)| *served != version && !served.contains('.'));
    if let Some((served, kind, ..)) = retired {
        let message = format!("no matches for kind {} in version {}", quote(kind), quote(version));
        findings.push(INVALID.error("apiVersion", message).reason("NotFound").fix(format!("Use apiVersion {served}.")));
    }
    if controller == Controller::None {
        return findings;
    }
    if name.is_empty() {
        findings.push(invalid(
            "metadata.name",
            "Required value: name or generateName is required",
            "Name the workload.",
        ));
    }
    if controller == Controller::CronJob && name.len() > MAX_CRON_JOB_NAME {
        let detail = format!("Invalid value: {}: must be no more than {MAX_CRON_JOB_NAME} characters", quote(name));
        findings.push(invalid("metadata.name", &detail, "Shorten the name."));
    }
    let is_batch = matches!(controller, Controller::Job | Controller::CronJob);
    let policy = pod.spec.restart_policy.given().unwrap_or("Always");
    if is_batch == (policy == "Always") {
        let field = format!("{spec_path}.template.spec.restartPolicy");
        findings.push(if is_batch {
            invalid(
                &field,
                r#"Required value: valid values: "OnFailure", "Never""#,
                "Set restartPolicy to OnFailure or Never.",
            )
        } else {
            let detail = format!(r#"Unsupported value: {}: supported values: "Always""#, quote(policy));
            invalid(&field, &detail, "Remove restartPolicy, or use a Job for pods that end.")
        });
    }
    if version == "apps/v1" {
        let selector = &object["spec"]["selector"];
        let mut wanted = selector["matchLabels"].as_object().into_iter().flatten();
        if selector.is_null() {
            findings.push(invalid(
                "spec.selector",
                "Required value",
                "Add a selector that matches the template's labels.",
            ));
        } else if wanted.any(|(key, value)| {
            pod.metadata.labels.entry_of(key).is_none_or(|own| own != value.as_str().unwrap_or_default())
        }) {
            let detail = "Invalid value: `selector` does not match template `labels`";
            findings.push(invalid(
                "spec.template.metadata.labels",
                detail,
                "Give the template every label that the selector asks for.",
            ));
        }
    }
    findings
}
