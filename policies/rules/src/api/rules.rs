//! `rules`: every rule with its help, or the one that `id` names.

use serde::Serialize;

use super::{Arguments, RuleSummary};
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::{Fleet, catalogue};
use crate::model::Rule;

#[derive(Serialize)]
pub(super) struct Answer {
    rules: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    #[serde(flatten)]
    summary: RuleSummary,
    /// Markdown.
    help: String,
    upstream: Option<&'static str>,
}

pub(super) fn call(_: &Fleet, arguments: &Arguments) -> Result<Answer, InputError> {
    let rules = match arguments.read::<Option<String>>("id")? {
        Some(id) => vec![catalogue::find(&id).map_err(|message| InputError::in_argument("id", message))?],
        None => catalogue::all(),
    };
    let entry = |rule: &Rule| Entry { summary: rule.into(), help: rule.full_help(), upstream: rule.upstream };
    Ok(Answer { rules: rules.into_iter().map(entry).collect() })
}
