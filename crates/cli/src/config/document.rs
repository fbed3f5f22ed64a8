//! The keys of the configuration file and their types.

use std::collections::BTreeMap;
use std::path::PathBuf;

use podfate_api::FailOn;
use podfate_manifests::{Object, Problem, Step};
use podfate_repository::{Layout, Listed};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::fail_on::{self, VERDICTS};

const API_VERSION: &str = "podfate.dev/v1alpha1";
const KIND: &str = "CheckConfiguration";

/// The whole file. A list or map without a value counts as not given.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Document {
    #[serde(rename = "apiVersion")]
    _api_version: IgnoredAny,
    #[serde(rename = "kind")]
    _kind: IgnoredAny,
    #[serde(deserialize_with = "fail_on")]
    pub fail_on: Option<FailOn>,
    pub waivers: Option<Vec<Waiver>>,
    pub custom_kinds: Option<Vec<CustomKind>>,
    exclude: Option<Vec<String>>,
    releases: Option<Vec<Release>>,
    environments: Option<BTreeMap<String, Option<Environment>>>,
}

/// Findings that do not fail a run. A selector that is absent matches every workload, so an empty one is refused.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with rule and reason")]
pub struct Waiver {
    #[serde(deserialize_with = "text")]
    rule: String,
    #[serde(deserialize_with = "text")]
    reason: String,
    #[serde(default, deserialize_with = "text")]
    kind: Option<String>,
    #[serde(default, deserialize_with = "text")]
    namespace: Option<String>,
    #[serde(default, deserialize_with = "text")]
    name: Option<String>,
    #[serde(default, deserialize_with = "text")]
    expires: Option<String>,
}

/// A kind that holds a pod template, and the template's path in it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with kind and template")]
pub struct CustomKind {
    #[serde(deserialize_with = "text")]
    kind: String,
    #[serde(deserialize_with = "text")]
    template: String,
    /// Empty for the core API group, and absent for any.
    #[serde(default, deserialize_with = "group")]
    group: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with path")]
struct Release {
    #[serde(deserialize_with = "text")]
    path: String,
    values: Option<Vec<String>>,
    #[serde(default, deserialize_with = "text")]
    name: Option<String>,
    #[serde(default, deserialize_with = "text")]
    namespace: Option<String>,
    #[serde(default, deserialize_with = "text")]
    environment: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a map with cluster or variables")]
struct Environment {
    cluster: Option<Vec<PathBuf>>,
    variables: Option<BTreeMap<String, Option<Variable>>>,
}

/// A variable's text, which may be written as a number or a boolean.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct Variable(String);

impl Document {
    /// Reads `source`. The problem points at the first key that is at fault.
    pub fn read(source: &Object) -> Result<Self, Box<Problem>> {
        let refuse = |field: &str, cause: String| Box::new(source.problem(field, format!("{field}: {cause}")));
        if source.api_version() != Some(API_VERSION) || source.kind() != Some(KIND) {
            let field = if source.kind() == Some(KIND) { "apiVersion" } else { "kind" };
            return Err(refuse(field, format!("a configuration has `apiVersion: {API_VERSION}` and `kind: {KIND}`")));
        }
        serde_path_to_error::deserialize(source.value()).map_err(|error| {
            let steps = Vec::from_iter(error.path().iter().map(|segment| match segment {
                Segment::Seq { index } => Step::Index(*index),
                key => Step::Key(key.to_string()),
            }));
            refuse(&Step::join(&steps), error.inner().to_string())
        })
    }

    /// The keys that describe the repository.
    pub fn layout(&self) -> Layout {
        let mut layout = Layout {
            exclude: self.exclude.clone().unwrap_or_default(),
            releases: self.releases.as_ref().map(|releases| releases.iter().map(Release::listed).collect()),
            ..Layout::default()
        };
        for (name, given) in self.environments.iter().flatten() {
            let Some(Environment { cluster, variables }) = given else { continue };
            let environment = layout.environments.entry(name.clone()).or_default();
            environment.cluster = cluster.clone().unwrap_or_default();
            let variables = variables.iter().flatten();
            environment.variables =
                variables.filter_map(|(name, value)| Some((name.clone(), value.as_ref()?.0.clone()))).collect();
        }
        layout
    }
}

impl From<Waiver> for podfate_api::Waiver {
    fn from(Waiver { rule, reason, kind, namespace, name, expires }: Waiver) -> Self {
        Self { rule, reason, kind, namespace, name, expires }
    }
}

impl From<CustomKind> for podfate_api::CustomKind {
    fn from(CustomKind { kind, template, group }: CustomKind) -> Self {
        Self { group, kind, template }
    }
}

impl Release {
    fn listed(&self) -> Listed {
        Listed {
            path: self.path.clone(),
            values: self.values.clone().unwrap_or_default(),
            name: self.name.clone(),
            namespace: self.namespace.clone(),
            environment: self.environment.clone(),
        }
    }
}

impl TryFrom<Value> for Variable {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value {
            Value::String(text) => Ok(Self(text)),
            Value::Number(_) | Value::Bool(_) => Ok(Self(value.to_string())),
            _ => Err("expected a string"),
        }
    }
}

/// Reads a string that is neither null nor blank, for a required or an optional key.
fn text<'de, D: Deserializer<'de>, T: From<String>>(deserializer: D) -> Result<T, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?.filter(|text| !text.trim().is_empty());
    text.map(T::from).ok_or_else(|| Error::custom("this key must not be empty"))
}

fn group<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    String::deserialize(deserializer).map(Some)
}

fn fail_on<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<FailOn>, D::Error> {
    let Some(name) = Option::<String>::deserialize(deserializer)? else { return Ok(None) };
    let names = Vec::from_iter(VERDICTS.iter().map(|value| value.as_str())).join(", ");
    fail_on::named(VERDICTS, &name).map(Some).ok_or_else(|| Error::custom(format!("expected one of {names}")))
}
