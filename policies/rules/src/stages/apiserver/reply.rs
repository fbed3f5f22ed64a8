//! The API server's answer to one request: its first refusal, in its own words.

use crate::base::go::{aggregate, quote};
use crate::base::prelude::*;
use crate::model::workload::Owner;
use crate::model::{Finding, Outcome, Stop};

/// What the request is for, as messages name it.
pub(super) struct Subject<'a> {
    kind: &'a str,
    group: &'a str,
    name: &'a str,
}

impl<'a> Subject<'a> {
    pub fn pod(name: &'a str) -> Self {
        Self { kind: "Pod", group: "", name }
    }
}

impl<'a> From<&'a Owner> for Subject<'a> {
    fn from(owner: &'a Owner) -> Self {
        let group = owner.api_version.split_once('/').map_or("", |(group, _)| group);
        Self { kind: &owner.kind, group, name: &owner.name }
    }
}

#[derive(Default)]
pub(crate) struct Reply {
    pub refusal: Option<Stop>,
}

impl Reply {
    /// Unless the request is refused already, the first error refuses it. Validation lists all of its errors.
    pub(super) fn hear<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>, subject: Subject) {
        let errors: Vec<&Finding> = findings.into_iter().filter(|finding| finding.is_error()).collect();
        let Some(first) = errors.first() else { return };
        let is_listed = |error: &&&Finding| {
            core::ptr::eq(**error, *first) || (first.reason == "Invalid" && error.reason == "Invalid")
        };
        self.hear_all(errors.iter().filter(is_listed).copied(), subject);
    }

    /// The same, for a plugin that lists all of its errors.
    pub(super) fn hear_all<'a>(&mut self, findings: impl IntoIterator<Item = &'a Finding>, subject: Subject) {
        let errors: Vec<&Finding> = findings.into_iter().filter(|finding| finding.is_error()).collect();
        let (None, Some(first)) = (&self.refusal, errors.first()) else { return };
        let all = aggregate(&errors.iter().map(|error| error.message.as_str()).collect::<Vec<_>>());
        let (kind, name, dot) = (subject.kind, quote(subject.name), if subject.group.is_empty() { "" } else { "." });
        let message = match first.reason.as_str() {
            "Invalid" => format!("{kind}{dot}{} {name} is invalid: {all}", subject.group),
            // A refusal of another object than the pod names that object itself.
            "Forbidden" if !all.contains(" is forbidden: ") => format!("pods {name} is forbidden: {all}"),
            _ => all,
        };
        self.refusal = Some(Stop { outcome: Outcome::Invalid, reason: first.reason.clone(), message });
    }
}
