//! The API server's answer to one request: its first refusal, in its own words.

use crate::base::go::{aggregate, quote};
use crate::base::prelude::*;
use crate::model::workload::WorkloadObject;
use crate::model::{Finding, Outcome, Stop};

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
}

impl<'a> From<&'a WorkloadObject> for ObjectRef<'a> {
    fn from(workload: &'a WorkloadObject) -> Self {
        let group = workload.api_version.split_once('/').map_or("", |(group, _)| group);
        Self { kind: &workload.kind, group, name: &workload.name }
    }
}

#[derive(Default)]
pub(crate) struct Reply {
    pub refusal: Option<Stop>,
}

impl Reply {
    /// Unless the request is refused already, the first error refuses it. Validation lists all of its errors.
    pub(super) fn record<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>, object: ObjectRef) {
        let errors: Vec<&Finding> = findings.into_iter().filter(|finding| finding.is_error()).collect();
        let Some(first) = errors.first() else { return };
        let is_listed = |error: &&&Finding| {
            core::ptr::eq(**error, *first) || (first.reason == "Invalid" && error.reason == "Invalid")
        };
        self.record_all(errors.iter().filter(is_listed).copied(), object);
    }

    /// The same, for a plugin that lists all of its errors.
    pub(super) fn record_all<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>, object: ObjectRef) {
        let errors: Vec<&Finding> = findings.into_iter().filter(|finding| finding.is_error()).collect();
        let (None, Some(first)) = (&self.refusal, errors.first()) else { return };
        let all = aggregate(&errors.iter().map(|error| error.message.as_str()).collect::<Vec<_>>());
        let (kind, name, dot) = (object.kind, quote(object.name), if object.group.is_empty() { "" } else { "." });
        let message = match first.reason.as_str() {
            "Invalid" => format!("{kind}{dot}{} {name} is invalid: {all}", object.group),
            // A refusal of another object than the pod names that object itself.
            "Forbidden" if !all.contains(" is forbidden: ") => format!("pods {name} is forbidden: {all}"),
            _ => all,
        };
        self.refusal = Some(Stop { outcome: Outcome::Invalid, reason: first.reason.clone(), message });
    }
}
