//! The findings of an earlier run. They stay in the report as known, and out of the verdict.

use alloc::rc::Rc;

use serde::Deserialize;

use super::waivers::Subject;
use crate::base::prelude::*;
use crate::model::{Finding, Severity, Source};

/// A known finding has this as its waiver.
pub(super) const REASON: &str = "known from the baseline";

/// A workload or a pool, with what was found in it.
#[derive(Deserialize)]
struct Entry {
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    findings: Vec<Known>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Known {
    rule: String,
    field: String,
    message: String,
    #[serde(default)]
    waiver: Option<String>,
}

impl Known {
    /// A note fails nothing. The scheduler's messages name pools and count nodes, which change by themselves.
    pub fn is(&self, finding: &Finding) -> bool {
        self.rule == finding.rule.id
            && (finding.severity != Severity::Note || finding.fact.is_some())
            && (self.message == finding.message || finding.rule.source == Source::Scheduler)
            && self.field == finding.field.to_string()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Entry>")]
pub(super) struct Baseline(BTreeMap<[String; 3], Rc<Vec<Known>>>);

impl From<Vec<Entry>> for Baseline {
    fn from(entries: Vec<Entry>) -> Self {
        let mut all: BTreeMap<_, Rc<Vec<Known>>> = BTreeMap::new();
        for Entry { kind, namespace, name, mut findings } in entries {
            // What a waiver covered must come back when that expires.
            findings.retain(|known| known.waiver.as_ref().is_none_or(|reason| reason == REASON));
            Rc::make_mut(all.entry([kind, namespace, name]).or_default()).append(&mut findings);
        }
        Self(all)
    }
}

impl Baseline {
    pub fn of(&self, subject: &Subject) -> Option<Rc<Vec<Known>>> {
        if self.0.is_empty() {
            return None;
        }
        self.0.get(&[subject.kind, subject.namespace, subject.name].map(String::from)).cloned()
    }
}
