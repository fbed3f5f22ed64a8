//! `about` and `rules`: the component's identity.

use podfate_api::{self as api, AboutRequest, Description, Resource, RuleHelp, RulesAnswer, RulesRequest};

use super::request::{Answerable, Context};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::cluster::context_kinds;
use crate::engine::catalogue;
use crate::model::Rule;
use crate::model::kinds::{KINDS, Kind};
use crate::model::versions::{NEWEST_MINOR, OLDEST_MINOR};

/// The component's version, operations and rules.
pub fn describe() -> Description {
    let resource = |kind: &Kind| Resource {
        api_version: kind.api_version.into(),
        kind: kind.name.into(),
        resource: kind.resource.into(),
    };
    let rule =
        |rule: &Rule| api::Rule { id: rule.id.into(), source: rule.source().into(), summary: rule.summary.into() };
    Description {
        version: env!("CARGO_PKG_VERSION").into(),
        interface_version: api::INTERFACE_VERSION,
        kubelet_versions: (OLDEST_MINOR..=NEWEST_MINOR).map(|minor| format!("1.{minor}")).collect(),
        context_kinds: context_kinds().into_iter().map(String::from).collect(),
        operations: api::OPERATIONS.iter().copied().map(String::from).collect(),
        rules: catalogue::all().into_iter().map(rule).collect(),
        workload_kinds: KINDS.iter().map(resource).collect(),
    }
}

impl Answerable for AboutRequest {
    fn answer(self, _: &Context) -> Result<Description, InputError> {
        Ok(describe())
    }
}

impl Answerable for RulesRequest {
    fn answer(self, _: &Context) -> Result<RulesAnswer, InputError> {
        let rules = match self.id {
            Some(id) => vec![catalogue::find(&id).map_err(|message| InputError::in_argument("id", message))?],
            None => catalogue::all(),
        };
        let help = |rule: &Rule| RuleHelp {
            id: rule.id.into(),
            source: rule.source().into(),
            summary: rule.summary.into(),
            help: rule.full_help(),
            upstream: rule.upstream.map(String::from),
        };
        Ok(RulesAnswer { rules: rules.into_iter().map(help).collect() })
    }
}
