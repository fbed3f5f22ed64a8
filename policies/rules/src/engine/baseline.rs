//! The findings of an earlier run. They stay in the report as known, and out of the verdict.

use alloc::rc::Rc;

use serde::Deserialize;

use super::workload_id::WorkloadId;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::{Finding, Severity, Suppression};

/// Which of several workloads of one name is meant. What one side does not say matches anything.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Place {
    cluster: Option<String>,
    environment: Option<String>,
    release: Option<String>,
    /// The chart, kustomization or folder, from the working folder.
    folder: Option<String>,
}

/// A workload or a pool, with what was found in it.
#[derive(Deserialize)]
struct Entry {
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    #[serde(default)]
    place: Place,
    findings: Vec<Known>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Known {
    rule: String,
    field: String,
    severity: Option<Severity>,
    /// The pools or groups on which it held. Without the key it holds on any.
    pools: Option<Vec<String>>,
    #[serde(default)]
    message: String,
    waiver: Option<String>,
    #[serde(skip)]
    place: Place,
}

impl Known {
    /// Whether this is the same finding. A note fails nothing, and a finding that has become graver is a new one.
    pub fn is(&self, finding: &Finding) -> bool {
        self.rule == finding.rule.id
            && (finding.severity() != Severity::Note || finding.fact().is_some())
            && self.severity.is_none_or(|known| {
                known == finding.severity() || known == Severity::Error || finding.severity() > Severity::Error
            })
            && self.field == finding.field.to_string()
            && !self.quotes_other_values(&finding.message)
    }

    /// Whether the finding held on this pool. `None` stands for a finding that the workload reaches no pool.
    pub fn held_on(&self, pool: Option<&Pool>) -> bool {
        self.pools.as_ref().is_none_or(|pools| match pool {
            Some(pool) => pools.contains(&pool.name) || pools.contains(&pool.group),
            None => pools.is_empty(),
        })
    }

    pub fn is_in(&self, place: &Place) -> bool {
        let agree = |a: &Option<String>, b: &Option<String>| a.is_none() || b.is_none() || a == b;
        // The two runs may have started in different folders.
        let ends = |a: &str, b: &str| a.strip_suffix(b).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        let Place { cluster, environment, release, folder } = &self.place;
        agree(cluster, &place.cluster)
            && agree(environment, &place.environment)
            && agree(release, &place.release)
            && folder.as_ref().zip(place.folder.as_ref()).is_none_or(|(a, b)| ends(a, b) || ends(b, a))
    }

    /// Whether `message` quotes none of the known finding's values.
    ///
    /// A message may be reworded in any release, but the values that it quotes stay.
    fn quotes_other_values(&self, message: &str) -> bool {
        let quoted = |text| str::split(text, '"').skip(1).step_by(2);
        let (mut old, mut new) = (quoted(&self.message).peekable(), quoted(message).peekable());
        old.peek().is_some() && new.peek().is_some() && old.all(|value| !message.contains(value))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Entry>")]
pub(super) struct Baseline(BTreeMap<[String; 3], Rc<Vec<Known>>>);

impl From<Vec<Entry>> for Baseline {
    fn from(entries: Vec<Entry>) -> Self {
        let mut all: BTreeMap<_, Rc<Vec<Known>>> = BTreeMap::new();
        for Entry { kind, namespace, name, place, findings } in entries {
            // What a waiver covered must come back when that expires.
            let findings = findings
                .into_iter()
                .filter(|known| known.waiver.as_ref().is_none_or(|it| it == Suppression::BASELINE_TEXT));
            let placed = findings.map(|known| Known { place: place.clone(), ..known });
            Rc::make_mut(all.entry([kind, namespace, name]).or_default()).extend(placed);
        }
        Self(all)
    }
}

impl Baseline {
    pub fn of(&self, id: &WorkloadId) -> Option<Rc<Vec<Known>>> {
        if self.0.is_empty() {
            return None;
        }
        self.0.get(&[id.kind, id.namespace, id.name].map(String::from)).cloned()
    }
}
