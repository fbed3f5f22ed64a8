//! The one table of the kinds that make pods.

pub(crate) use podfate_api::CustomKind;
use serde_json::Value;

use super::controller::Controller;
use super::operators::{self, Operator};
use crate::base::go::quote;
use crate::base::path_pattern::PathPattern;
use crate::base::prelude::*;
use crate::base::{InputError, json, near_miss};

#[derive(Debug)]
pub(crate) struct Kind {
    /// The version that is served.
    pub api_version: &'static str,
    pub name: &'static str,
    /// The kind's name in the API's paths.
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

pub(crate) fn validate(custom_kinds: &[CustomKind]) -> Result<(), InputError> {
    for (index, custom) in custom_kinds.iter().enumerate() {
        PathPattern::parse(&custom.template)
            .map_err(|message| InputError::new(path!(customKinds[index].template), message))?;
    }
    Ok(())
}

pub(crate) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// An object's API group and kind.
pub(crate) fn group_and_kind(object: &Value) -> (&str, &str) {
    (group_of(json::text_at(object, "apiVersion")), json::text_at(object, "kind"))
}

/// How an object makes the pods of one template.
#[derive(Clone, Debug)]
pub(crate) struct TemplateSource {
    /// The kind's row in the table. `None` for a custom kind.
    pub kind: Option<&'static Kind>,
    /// Where the pod's template stands in the object. The root for a Pod.
    pub template: FieldPath,
    /// The operator of a custom kind.
    pub operator: Option<Operator>,
    /// The field that varies the template, where several kinds of pod are made of one.
    pub variant: Option<FieldPath>,
    controller: Controller,
}

impl TemplateSource {
    /// Finds each of the object's templates. Empty if it makes no pod.
    pub fn all(object: &Value, custom_kinds: &[CustomKind]) -> Result<Vec<Self>, InputError> {
        let (group, name) = group_and_kind(object);
        if name.is_empty() {
            return Err(InputError::new(path!(kind), "the object has no kind"));
        }
        let is_its = |custom: &&CustomKind| custom.kind == name && custom.group.as_ref().is_none_or(|it| it == group);
        let known = operators::TEMPLATED.iter().find(|(of, kind, ..)| *kind == name && *of == group);
        let (operator, built_in) = known.map_or((Operator::Plain, &[][..]), |&(.., operator, paths)| (operator, paths));
        let configured: Vec<&str> = custom_kinds.iter().filter(is_its).map(|custom| custom.template.as_str()).collect();
        if known.is_some() || !configured.is_empty() {
            let sources = Self::at(object, built_in.iter().chain(&configured), operator);
            return match configured.first() {
                Some(path) if sources.is_empty() => {
                    let field = path.split('.').filter(|key| !key.is_empty()).fold(FieldPath::ROOT, FieldPath::then);
                    Err(InputError::new(field, format!("{name} has no pod template at the configured path {path}")))
                }
                _ => Ok(sources),
            };
        }
        if let Some(meant) = misspelt(group, name) {
            let message = format!("there is no kind {}; did you mean {meant}?", quote(name));
            return Err(InputError::new(path!(kind), message));
        }
        // Such a Rollout takes its template from a Deployment, which is judged by itself.
        if name == "Rollout" && !json::at(object, "spec.workloadRef").is_null() {
            return Ok(Vec::new());
        }
        let Some(kind) = KINDS.iter().find(|kind| kind.is(group, name)) else { return Ok(Vec::new()) };
        let template = kind.template.iter().fold(FieldPath::ROOT, |path, key| path.key(key));
        Ok(vec![Self { kind: Some(kind), template, operator: None, variant: None, controller: kind.controller }])
    }

    fn at<'a>(object: &Value, paths: impl Iterator<Item = &'a &'a str>, operator: Operator) -> Vec<Self> {
        let found = paths.filter_map(|path| PathPattern::parse(path).ok()).flat_map(|path| path.find_in(object));
        let templates: BTreeSet<FieldPath> =
            found.filter(|(_, it)| it.get("spec").is_some()).map(|(path, _)| path).collect();
        let controller = operator.controller();
        let sources = |template: FieldPath| {
            let variants = operators::variants(operator, object, &template).into_iter();
            variants.map(move |variant| Self {
                kind: None,
                template: template.clone(),
                operator: Some(operator),
                variant,
                controller,
            })
        };
        templates.into_iter().flat_map(sources).collect()
    }

    pub fn controller(&self) -> Controller {
        self.controller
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
