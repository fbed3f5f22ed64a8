//! The API server's answer to one request: its first refusal, in its own words.

use crate::base::go::{aggregate, quote};
use crate::base::prelude::*;
use crate::model::kinds::{Kind, group_of};
use crate::model::workload::WorkloadObject;
use crate::model::{ApiError, Finding, Outcome, Stop};

/// What the request is for, as messages name it.
pub(super) struct ObjectRef<'a> {
    kind: &'a str,
    group: &'a str,
    name: &'a str,
}

impl<'a> ObjectRef<'a> {
    pub fn pod(name: &'a str) -> Self {
        Self { kind: "Pod", group: "", name }
    }

    pub fn of_kind(kind: &'a Kind, name: &'a str) -> Self {
        Self { kind: kind.name, group: group_of(kind.api_version), name }
    }
}

impl<'a> From<&'a WorkloadObject> for ObjectRef<'a> {
    fn from(workload: &'a WorkloadObject) -> Self {
        let group = workload.api_version.split_once('/').map_or("", |(group, _)| group);
        Self { kind: &workload.kind, group, name: &workload.name }
    }
}

/// The refusal for the first error among `findings`. Validation lists all of its errors.
pub(super) fn to_first<'a>(findings: impl IntoIterator<Item = &'a Finding>, object: ObjectRef) -> Option<Stop> {
    let is_invalid = |error: &Finding| error.api_error == Some(ApiError::Invalid);
    let mut errors = findings.into_iter().filter(|finding| finding.is_error());
    let first = errors.next()?;
    let others = errors.filter(|error| is_invalid(first) && is_invalid(error));
    to_all([first].into_iter().chain(others), object)
}

/// The refusal of a plugin that lists all of its errors.
pub(super) fn to_all<'a>(findings: impl IntoIterator<Item = &'a Finding>, object: ObjectRef) -> Option<Stop> {
    let errors: Vec<&Finding> = findings.into_iter().filter(|finding| finding.is_error()).collect();
    let first = errors.first()?;
    let all = aggregate(&errors.iter().map(|error| error.message.as_str()).collect::<Vec<_>>());
    let (kind, name, dot) = (object.kind, quote(object.name), if object.group.is_empty() { "" } else { "." });
    let message = match first.api_error {
        Some(ApiError::Invalid) => format!("{kind}{dot}{} {name} is invalid: {all}", object.group),
        Some(ApiError::PodForbidden) => {
            format!("{}s{dot}{} {name} is forbidden: {all}", kind.to_lowercase(), object.group)
        }
        Some(ApiError::OtherForbidden) | None => all,
    };
    Some(Stop { outcome: Outcome::Invalid, reason: first.reason.clone(), message })
}
