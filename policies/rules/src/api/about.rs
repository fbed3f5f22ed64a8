//! `about`: the component's identity.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::context_kinds;
use crate::engine::{Fleet, catalogue};
use crate::model::Rule;
use crate::model::kinds::{KINDS, Kind};
use crate::model::versions::{NEWEST_MINOR, OLDEST_MINOR};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub version: String,
    pub kubelet_versions: Vec<String>,
    pub context_kinds: Vec<String>,
    pub operations: Vec<String>,
    pub rules: Vec<RuleSummary>,
    workload_kinds: Vec<WorkloadKind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RuleSummary {
    pub id: &'static str,
    pub source: &'static str,
    pub summary: &'static str,
}

impl From<&Rule> for RuleSummary {
    fn from(rule: &Rule) -> Self {
        Self { id: rule.id, source: rule.source(), summary: rule.summary }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
struct WorkloadKind {
    api_version: &'static str,
    kind: &'static str,
    resource: &'static str,
}

pub fn describe() -> Description {
    let workload_kind =
        |kind: &Kind| WorkloadKind { api_version: kind.api_version, kind: kind.name, resource: kind.resource };
    Description {
        version: env!("CARGO_PKG_VERSION").into(),
        kubelet_versions: (OLDEST_MINOR..=NEWEST_MINOR).map(|minor| format!("1.{minor}")).collect(),
        context_kinds: context_kinds().into_iter().map(String::from).collect(),
        operations: super::names().into_iter().map(String::from).collect(),
        rules: catalogue::all().into_iter().map(RuleSummary::from).collect(),
        workload_kinds: KINDS.iter().map(workload_kind).collect(),
    }
}

pub(super) fn call(_: &Fleet, _: &Arguments) -> Result<Description, InputError> {
    Ok(describe())
}
