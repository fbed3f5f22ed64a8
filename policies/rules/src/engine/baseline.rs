//! The findings of an earlier run. They stay in the report as known, and out of the verdict.

use alloc::rc::Rc;

use podfate_api::{BaselineEntry, KnownFinding, Place};

use super::workload_id::WorkloadId;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::{Finding, Severity, Suppression};

/// Keeps of a place what will be the same in another run and on another machine.
pub(super) fn lasting(Place { cluster, environment, release, folder }: Place) -> Place {
    let is_absolute = |path: &str| path.starts_with(['/', '\\']) || matches!(path.get(1..3), Some(":\\" | ":/"));
    let is_lasting = |path: &String| path != "<stdin>" && !is_absolute(path);
    let bare = |path: String| path.replace('\\', "/").trim_start_matches(['.', '/']).trim_end_matches('/').into();
    let (release, folder) = (release.filter(is_lasting), folder.filter(is_lasting).map(bare));
    let environment = environment.filter(|_| release.is_some());
    Place { cluster, environment, release, folder: folder.filter(|folder: &String| !folder.is_empty()) }
}

/// A finding of the baseline, with the place of its workload.
#[derive(Clone, Debug)]
pub(super) struct Known {
    finding: KnownFinding,
    place: Place,
    /// What an earlier warning led to. The risk of a hang is not the hang itself.
    consequence: Option<String>,
    /// Where it is known from.
    pub source: Suppression,
}

impl Known {
    /// A finding that the workload had before a change, on one pool or on none.
    pub fn of_earlier(finding: &Finding, pool: Option<&String>) -> Self {
        let consequence = (finding.severity() == Severity::Warning).then(|| finding.consequence_text().into());
        let finding = KnownFinding {
            rule: finding.rule.id.into(),
            field: finding.field.to_string(),
            policy: finding.policy.clone(),
            severity: Some(finding.severity()),
            pools: Some(pool.into_iter().cloned().collect()),
            message: Some(finding.message.clone()),
            waiver: None,
        };
        Self { finding, place: Place::default(), consequence, source: Suppression::Earlier }
    }

    /// Whether this is the same finding, given the field. A note fails nothing, and a graver finding is a new one.
    fn is(&self, finding: &Finding) -> bool {
        self.finding.rule == finding.rule.id
            && (finding.severity() != Severity::Note || finding.fact().is_some())
            && self.finding.severity.is_none_or(|known| {
                known == finding.severity() || known == Severity::Error || finding.severity() > Severity::Error
            })
            && self.finding.policy == finding.policy
            && self.consequence.as_ref().is_none_or(|known| *known == finding.consequence_text())
            && !self.quotes_other_values(&finding.message)
    }

    /// Whether the finding held on this pool. `None` stands for a finding that the workload reaches no pool.
    pub fn held_on(&self, pool: Option<&Pool>) -> bool {
        self.finding.pools.as_ref().is_none_or(|pools| match pool {
            Some(pool) => pools.contains(&pool.name) || pools.contains(&pool.group),
            None => pools.is_empty(),
        })
    }

    fn is_in(&self, place: &Place) -> bool {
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
        let (mut old, mut new) = (quoted(self.finding.message.text()).peekable(), quoted(message).peekable());
        old.peek().is_some() && new.peek().is_some() && old.all(|value| !message.contains(value))
    }
}

/// One workload's known findings, by their field.
#[derive(Clone, Debug, Default)]
pub(super) struct KnownFindings(BTreeMap<String, Vec<Known>>);

impl KnownFindings {
    pub fn add(&mut self, known: Known) {
        self.0.entry(known.finding.field.clone()).or_default().push(known);
    }

    pub fn keep_to(&mut self, place: &Place) {
        self.0.values_mut().for_each(|all| all.retain(|known| known.is_in(place)));
    }

    pub fn same_as(&self, finding: &Finding) -> impl Iterator<Item = &Known> {
        self.0.get(&finding.field.to_string()).into_iter().flatten().filter(|known| known.is(finding))
    }
}

/// The known findings, by their workload's kind, namespace and name.
#[derive(Clone, Debug, Default)]
pub(super) struct Baseline(BTreeMap<[String; 3], Rc<KnownFindings>>);

impl From<Vec<BaselineEntry>> for Baseline {
    fn from(entries: Vec<BaselineEntry>) -> Self {
        let mut all: BTreeMap<_, Rc<KnownFindings>> = BTreeMap::new();
        for BaselineEntry { kind, namespace, name, place, findings } in entries {
            // What a waiver covered must come back when that expires.
            let findings = findings
                .into_iter()
                .filter(|known| known.waiver.as_ref().is_none_or(|it| it == Suppression::BASELINE_TEXT));
            let placed = findings.map(|finding| Known {
                finding,
                place: place.clone(),
                consequence: None,
                source: Suppression::Baseline,
            });
            let of_workload = Rc::make_mut(all.entry([kind, namespace, name]).or_default());
            placed.for_each(|known| of_workload.add(known));
        }
        Self(all)
    }
}

impl Baseline {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, id: &WorkloadId) -> Option<Rc<KnownFindings>> {
        if self.is_empty() {
            return None;
        }
        self.0.get(&[id.kind, id.namespace, id.name].map(String::from)).cloned()
    }
}
