//! The component's identity and its rules.

use crate::prelude::*;

/// Asks for the component's identity.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct AboutRequest {}

/// A policy's identity.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Description {
    /// The podfate release that built it.
    pub version: String,
    /// The version of its JSON operations. A host works with one version only.
    #[serde(default)]
    pub interface_version: u32,
    /// The kubelet minor versions that it knows, oldest first, such as `1.34`.
    pub kubelet_versions: Vec<String>,
    /// The kinds that count as present when they stand among the checked manifests.
    pub context_kinds: Vec<String>,
    /// The JSON operations that it answers.
    pub operations: Vec<String>,
    /// Every rule.
    pub rules: Vec<Rule>,
    /// The kinds that make pods.
    #[serde(default)]
    pub workload_kinds: Vec<Resource>,
}

/// One entry of the rule reference.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Rule {
    /// The id that its findings have as their `rule`.
    pub id: String,
    /// Who objects.
    pub source: String,
    /// What the rule looks for.
    pub summary: String,
}

/// A kind of object, as an API server serves it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Resource {
    /// Such as `apps/v1`.
    pub api_version: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// Its name in the API's paths, such as `deployments`.
    pub resource: String,
}

/// Asks for every rule with its help, or for one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct RulesRequest {
    /// The one rule to give.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

/// The rules, sorted by id.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RulesAnswer {
    /// Each rule with its help.
    pub rules: Vec<RuleHelp>,
}

/// A rule with its help.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RuleHelp {
    /// The id that its findings have as their `rule`.
    pub id: String,
    /// Who objects.
    pub source: String,
    /// What the rule looks for.
    pub summary: String,
    /// Why that happens and what to do, with an example, in Markdown.
    pub help: String,
    /// The code that the rule mirrors, if any.
    pub upstream: Option<String>,
}
