//! The one table of the kinds that make pods.

use serde::Deserialize;
use serde_json::Value;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::base::{InputError, json, near_miss};

/// Who makes a workload's pods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "they are Kubernetes' kinds")]
pub(crate) enum Controller {
    /// The object is a Pod.
    None,
    Deployment,
    ReplicaSet,
    ReplicationController,
    DeploymentConfig,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
    /// Of a kind that the user configured.
    Custom,
}

#[derive(Debug)]
pub(crate) struct Kind {
    /// The version that is served.
    pub api_version: &'static str,
    pub name: &'static str,
    /// As in the API's paths.
    pub resource: &'static str,
    pub controller: Controller,
    template: &'static [&'static str],
}

const fn kind(
    api_version: &'static str,
    name: &'static str,
    resource: &'static str,
    controller: Controller,
    template: &'static [&'static str],
) -> Kind {
    Kind { api_version, name, resource, controller, template }
}

const IN_SPEC: &[&str] = &["spec", "template"];

pub(crate) const KINDS: &[Kind] = &[
    kind("v1", "Pod", "pods", Controller::None, &[]),
    kind("v1", "ReplicationController", "replicationcontrollers", Controller::ReplicationController, IN_SPEC),
    kind("apps/v1", "Deployment", "deployments", Controller::Deployment, IN_SPEC),
    kind("apps/v1", "ReplicaSet", "replicasets", Controller::ReplicaSet, IN_SPEC),
    kind("apps/v1", "StatefulSet", "statefulsets", Controller::StatefulSet, IN_SPEC),
    kind("apps/v1", "DaemonSet", "daemonsets", Controller::DaemonSet, IN_SPEC),
    kind("batch/v1", "Job", "jobs", Controller::Job, IN_SPEC),
    kind("batch/v1", "CronJob", "cronjobs", Controller::CronJob, &["spec", "jobTemplate", "spec", "template"]),
    kind("argoproj.io/v1alpha1", "Rollout", "rollouts", Controller::Deployment, IN_SPEC),
    kind("apps.openshift.io/v1", "DeploymentConfig", "deploymentconfigs", Controller::DeploymentConfig, IN_SPEC),
];

impl Kind {
    /// Whether every API server has it, and so validates its template. No custom resource has a group without a dot.
    pub fn is_built_in(&self) -> bool {
        !self.api_version.contains('.')
    }

    fn is(&self, group: &str, name: &str) -> bool {
        if self.name != name {
            return false;
        }
        if self.is_built_in() {
            return !group.contains('.');
        }
        // OpenShift also serves its kind without a group.
        group_of(self.api_version) == group || (self.controller == Controller::DeploymentConfig && group.is_empty())
    }
}

/// A kind that the user says makes pods.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CustomKind {
    group: Option<String>,
    pub kind: String,
    /// The dotted path of its pod template.
    template: String,
}

fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// An object's API group and kind.
pub(crate) fn group_and_kind(object: &Value) -> (&str, &str) {
    (group_of(json::text_at(object, "apiVersion")), json::text_at(object, "kind"))
}

/// How one object makes its pods.
#[derive(Clone, Debug)]
pub(crate) struct Maker {
    /// `None` for a custom kind.
    pub kind: Option<&'static Kind>,
    /// Where the pod's template stands in the object. The root for a Pod.
    pub template: FieldPath,
}

impl Maker {
    /// `None` if the object makes no pod.
    pub fn of(object: &Value, custom_kinds: &[CustomKind]) -> Result<Option<Self>, InputError> {
        let (group, name) = group_and_kind(object);
        if name.is_empty() {
            return Err(InputError::new(path!(kind), "the object has no kind"));
        }
        let is_its = |custom: &&CustomKind| custom.kind == name && custom.group.as_ref().is_none_or(|it| it == group);
        if let Some(custom) = custom_kinds.iter().find(is_its) {
            let template = FieldPath::of_keys(custom.template.split('.').filter(|key| !key.is_empty()));
            if template.find_in(object).get("spec").is_none() {
                let message = format!("{name} has no pod template at the configured path {template}");
                return Err(InputError::new(template, message));
            }
            return Ok(Some(Self { kind: None, template }));
        }
        if let Some(meant) = misspelt(group, name) {
            let message = format!("there is no kind {}; did you mean {meant}?", quote(name));
            return Err(InputError::new(path!(kind), message));
        }
        // Such a Rollout takes its template from a Deployment, which is judged by itself.
        if name == "Rollout" && !json::at(object, "spec.workloadRef").is_null() {
            return Ok(None);
        }
        let Some(kind) = KINDS.iter().find(|kind| kind.is(group, name)) else { return Ok(None) };
        let template = kind.template.iter().fold(FieldPath::ROOT, |path, key| path.key(key));
        Ok(Some(Self { kind: Some(kind), template }))
    }

    pub fn controller(&self) -> Controller {
        self.kind.map_or(Controller::Custom, |kind| kind.controller)
    }

    /// Where the controller's own settings, such as `replicas`, stand beside the template.
    pub fn spec(&self) -> FieldPath {
        self.template.parent()
    }
}

/// Skipping `kind: deployment` as some other object would be a silent pass.
fn misspelt(group: &str, name: &str) -> Option<&'static str> {
    let built_in = KINDS.iter().filter(|kind| kind.is_built_in()).map(|kind| kind.name);
    if group.contains('.') || built_in.clone().any(|known| known == name) {
        return None;
    }
    near_miss::nearest(name.trim().trim_end_matches(['s', '.', ',', ';']), built_in)
}
