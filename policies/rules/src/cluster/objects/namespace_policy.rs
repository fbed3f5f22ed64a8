//! What the API server's admission plugins read: Pod Security settings, LimitRanges, quotas, accounts and webhooks.

use serde::Deserialize;
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::quantity::ResourceList;
use crate::base::selector::LabelSelector;
use crate::base::{InputError, json};

pub(crate) const POD_SECURITY_PREFIX: &str = "pod-security.kubernetes.io/";

/// The cluster-wide part of Pod Security, from the API server's admission configuration.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PodSecurityConfiguration {
    /// The default settings, by the labels' names without their prefix, such as `enforce` and `enforce-version`.
    pub defaults: Labels,
    pub exemptions: Exemptions,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Exemptions {
    pub usernames: Vec<String>,
    pub namespaces: Vec<String>,
    pub runtime_classes: Vec<String>,
}

impl PodSecurityConfiguration {
    /// Reads the Pod Security settings of an AdmissionConfiguration. `None` if it has none, or only names their file.
    pub(in crate::cluster) fn within(object: &Value) -> Result<Option<Self>, InputError> {
        let mut plugins = json::at(object, "plugins").as_array().into_iter().flatten();
        let Some(index) = plugins.position(|plugin| json::text_at(plugin, "name") == "PodSecurity") else {
            return Ok(None);
        };
        let field = path!(plugins[index].configuration);
        if field.find_in(object).is_null() { Ok(None) } else { Self::read(object, field).map(Some) }
    }

    pub(in crate::cluster) fn read(object: &Value, field: FieldPath) -> Result<Self, InputError> {
        let read: Self = json::read_strictly(field.find_in(object), field.clone())?;
        for mode in ["enforce", "warn", "audit"] {
            if read
                .defaults
                .get(mode)
                .is_some_and(|it| !["", "privileged", "baseline", "restricted"].contains(&it.as_str()))
            {
                return Err(InputError::new(
                    path!(field, defaults[mode]),
                    "expected privileged, baseline or restricted",
                ));
            }
        }
        Ok(read)
    }
}

/// One condition on the pods that a quota counts.
pub(crate) type Scope = v1::ScopedResourceSelectorRequirement;

/// Reads the scopes whose pods need a quota from an AdmissionConfiguration. `None` if it does not say.
pub(in crate::cluster) fn read_limited_scopes(object: &Value) -> Result<Option<Vec<Scope>>, InputError> {
    let plugins = json::items_at(object, "plugins");
    let Some(index) = plugins.iter().position(|plugin| json::text_at(plugin, "name") == "ResourceQuota") else {
        return Ok(None);
    };
    let (list, mut scopes) = (path!(plugins[index].configuration.limitedResources), Vec::new());
    for (field, limited) in list.children_in(list.find_in(object)) {
        if json::text_at(limited, "resource") == "pods" {
            scopes.extend(json::read_field::<Vec<Scope>>(object, field.key("matchScopes"))?);
        }
    }
    Ok(Some(scopes).filter(|_| !list.parent().find_in(object).is_null()))
}

#[derive(Debug)]
pub(crate) struct Quota {
    pub hard: ResourceList,
    /// What is in use. Empty unless the quota came with its status.
    pub used: ResourceList,
    /// The quota's `scopes` and `scopeSelector`, in one form.
    pub scopes: Vec<v1::ScopedResourceSelectorRequirement>,
}

impl Quota {
    pub(in crate::cluster) fn read(object: &Value) -> Result<Self, InputError> {
        let spec: v1::ResourceQuotaSpec = json::read_field(object, path!(spec))?;
        let status: v1::ResourceQuotaStatus = json::read_field(object, path!(status))?;
        let exists =
            |scope_name| v1::ScopedResourceSelectorRequirement { scope_name, operator: "Exists".into(), values: None };
        let selected = spec.scope_selector.into_iter().flat_map(|selector| selector.match_expressions).flatten();
        let scopes = spec.scopes.into_iter().flatten().map(exists).chain(selected).collect();
        Ok(Self { hard: spec.hard.or(status.hard), used: status.used, scopes })
    }
}

/// A LimitRange's items, with the defaults that the API server derives when it stores them.
pub(in crate::cluster) fn read_limit_range(object: &Value) -> Result<Vec<v1::LimitRangeItem>, InputError> {
    let mut items: Vec<v1::LimitRangeItem> = json::read_field(object, path!(spec.limits))?;
    for item in items.iter_mut().filter(|item| item.type_ == "Container") {
        fill(&mut item.default, &item.max);
        fill(&mut item.default_request, &item.default);
        fill(&mut item.default_request, &item.min);
    }
    Ok(items)
}

fn fill(list: &mut ResourceList, from: &ResourceList) {
    for (name, amount) in from.entries() {
        list.get_or_insert_default().entry(name.clone()).or_insert_with(|| amount.clone());
    }
}

pub(in crate::cluster) const MOUNTABLE_SECRETS: &str = "kubernetes.io/enforce-mountable-secrets";

#[derive(Debug)]
pub(crate) struct Account {
    pub automounts_token: Option<bool>,
    /// Whether its pods may use only the Secrets that it lists.
    pub limits_secrets: bool,
    pub secrets: Vec<v1::LocalObjectReference>,
    pub image_pull_secrets: Vec<v1::LocalObjectReference>,
}

impl Account {
    pub(in crate::cluster) fn read(object: &Value) -> Result<Self, InputError> {
        let setting = json::at(object, "metadata.annotations").get(MOUNTABLE_SECRETS).and_then(Value::as_str);
        Ok(Self {
            automounts_token: json::read_field(object, path!(automountServiceAccountToken))?,
            limits_secrets: matches!(setting, Some("1" | "t" | "T" | "true" | "True" | "TRUE")),
            secrets: json::read_field(object, path!(secrets))?,
            image_pull_secrets: json::read_field(object, path!(imagePullSecrets))?,
        })
    }
}

/// One entry of a validating or mutating webhook configuration.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Webhook {
    pub name: String,
    pub client_config: ClientConfig,
    pub rules: Vec<WebhookRule>,
    pub failure_policy: String,
    pub namespace_selector: LabelSelector,
    pub object_selector: LabelSelector,
    pub match_conditions: Vec<serde::de::IgnoredAny>,
    pub timeout_seconds: Option<i32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ClientConfig {
    pub service: Option<WebhookService>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct WebhookService {
    pub namespace: String,
    pub name: String,
    pub path: String,
    pub port: Option<i32>,
}

/// The requests that a webhook or an admission policy is for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct WebhookRule {
    pub operations: Vec<String>,
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    /// Only a policy's rule has these.
    pub resource_names: Vec<String>,
    pub scope: String,
}

impl WebhookRule {
    /// Whether it is for a namespaced resource of version v1, whatever the object's name.
    pub fn covers(&self, operation: &str, group: &str, resource: &str) -> bool {
        let has = |list: &[String], wanted: &str| list.iter().any(|item| item == "*" || item == wanted);
        let mut resources = self.resources.iter().map(|item| item.strip_suffix("/*").unwrap_or(item));
        resources.any(|item| item == "*" || item == resource)
            && has(&self.operations, operation)
            && has(&self.api_groups, group)
            && has(&self.api_versions, "v1")
            && self.scope != "Cluster"
    }
}
