//! Policies and bindings as they are written. The engines share most of their fields, so one struct reads them all.

use serde::{Deserialize, Serialize};

use crate::base::prelude::*;
use crate::base::selector::LabelSelector;
use crate::cluster::objects::namespace_policy::WebhookRule;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Spec {
    pub match_constraints: Match,
    pub match_conditions: Vec<Expression>,
    pub variables: Vec<Expression>,
    pub validations: Vec<Validation>,
    pub audit_annotations: Vec<AuditAnnotation>,
    pub mutations: Vec<Mutation>,
    pub failure_policy: String,
    pub reinvocation_policy: String,
    pub param_kind: Option<ParamKind>,
    // A binding's.
    pub policy_name: String,
    pub match_resources: Match,
    pub param_ref: Option<ParamRef>,
    pub validation_actions: Vec<String>,
    // A PolicyException's.
    pub policy_refs: Vec<PolicyRef>,
    pub images: Vec<String>,
    pub allowed_values: Vec<String>,
}

/// The requests that a policy or a binding is for. Whatever is empty narrows nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Match {
    pub namespace_selector: LabelSelector,
    pub object_selector: LabelSelector,
    pub resource_rules: Vec<WebhookRule>,
    pub exclude_resource_rules: Vec<WebhookRule>,
    // These three take wildcards. Only Gatekeeper writes them.
    pub namespaces: Vec<String>,
    pub excluded_namespaces: Vec<String>,
    pub name: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Expression {
    pub name: String,
    pub expression: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Validation {
    pub expression: String,
    pub message: String,
    pub message_expression: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct AuditAnnotation {
    pub value_expression: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Mutation {
    pub apply_configuration: Option<Expression>,
    pub json_patch: Option<Expression>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ParamKind {
    pub api_version: String,
    pub kind: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct ParamRef {
    pub name: String,
    pub namespace: String,
    pub selector: LabelSelector,
    pub parameter_not_found_action: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PolicyRef {
    pub kind: String,
    pub name: String,
}
