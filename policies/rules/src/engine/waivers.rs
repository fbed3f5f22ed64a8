//! A waiver keeps a finding in the report, with its reason, and out of the verdict.

use alloc::rc::Rc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use k8s_openapi::jiff::civil::Date;
use k8s_openapi::jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::baseline::{self, Known, Place};
use super::catalogue;
use super::options::Options;
use crate::base::prelude::*;
use crate::base::{InputError, glob};
use crate::cluster::Pool;
use crate::model::{Denial, Example, Finding, Rule, Source};

pub(super) static IGNORED: Rule = Rule {
    id: "waiver-ignored",
    source: Source::Podfate,
    summary: "A waiver annotation names no known rule, or gives no reason.",
    help: "
        The annotation `waive.podfate.dev/RULE-ID: the reason`, on a workload or its pod template, keeps that rule's
        findings out of the verdict. One with a misspelt id or an empty reason waives nothing, so the findings that it
        was meant for still count.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          annotations:
            waive.podfate.dev/sysctl-forbiden: the new node image allows it  # wrong
            waive.podfate.dev/sysctl-forbidden: the new node image allows it  # right
        spec:
          containers: [{name: app, image: nginx}]
        ",
    ),
    upstream: None,
    denial: Denial::Never,
};

const ANNOTATION: &str = "waive.podfate.dev/";

/// A waiver of the options. Its rule and selectors are globs, and a selector that is absent matches every workload.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Waiver {
    rule: String,
    reason: String,
    kind: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
    /// The last day on which it holds, in UTC.
    expires: Option<String>,
}

/// A finding that a waiver covered.
#[derive(Deserialize)]
pub(crate) struct Use {
    kind: String,
    #[serde(default)]
    namespace: String,
    name: String,
    rule: String,
}

#[derive(Serialize)]
pub(crate) struct Unused {
    /// Among the options' waivers.
    index: usize,
    rule: String,
    /// The day on which it ended, if that is why.
    #[serde(skip_serializing_if = "Option::is_none")]
    expired: Option<String>,
}

/// The workload that waivers are chosen for.
pub(super) struct WorkloadId<'a> {
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
}

impl Waiver {
    fn selects(&self, id: &WorkloadId) -> bool {
        let matches = |selector: &Option<String>, value| selector.as_ref().is_none_or(|it| glob::matches(it, value));
        matches(&self.kind, id.kind) && matches(&self.namespace, id.namespace) && matches(&self.name, id.name)
    }

    /// Its last day, if that has passed. Without a clock nothing expires.
    fn ended(&self, options: &Options) -> Option<Date> {
        let today = Offset::UTC.to_datetime(options.now.as_ref()?.0).date();
        read_date(self.expires.as_ref()?).filter(|last| *last < today)
    }
}

/// The year must come first, since 01/02 is February to some and January to others. A time of day is passed over.
fn read_date(text: &str) -> Option<Date> {
    let day = text.trim().split(['T', ' ']).next()?;
    let [year, month, day] = day.split(['-', '/', '.']).collect::<Vec<_>>()[..] else { return None };
    Date::new(year.parse().ok().filter(|_| year.len() == 4)?, month.parse().ok()?, day.parse().ok()?).ok()
}

/// The configured waivers that covered nothing.
fn unused(options: &Options, uses: &[Use]) -> Vec<Unused> {
    let unused = |(index, waiver): (usize, &Waiver)| {
        let is_its = |Use { kind, namespace, name, rule }: &Use| {
            glob::matches(&waiver.rule, rule) && waiver.selects(&WorkloadId { kind, namespace, name })
        };
        let expired = waiver.ended(options).map(|day| day.to_string());
        (expired.is_some() || !uses.iter().any(is_its)).then(|| Unused { index, rule: waiver.rule.clone(), expired })
    };
    options.waivers.iter().enumerate().filter_map(unused).collect()
}

/// One workload's waivers.
#[derive(Clone, Default)]
pub(super) struct Waivers {
    /// Rules and reasons. The last that matches counts.
    reasons: Vec<(String, String)>,
    known: Option<Rc<Vec<Known>>>,
}

impl Waivers {
    pub fn configured(options: &Options, id: &WorkloadId) -> Self {
        let selected = options.waivers.iter().filter(|waiver| waiver.selects(id) && waiver.ended(options).is_none());
        let reasons = selected.map(|waiver| (waiver.rule.clone(), waiver.reason.clone())).collect();
        Self { reasons, known: options.baseline.of(id) }
    }

    /// A waiver selects a pool as the kind `NodePool`, by its name or its group's.
    pub fn of_pool(options: &Options, pool: &Pool) -> Self {
        let called = |name| Self::configured(options, &WorkloadId { kind: "NodePool", namespace: "", name });
        let mut waivers = called(&pool.name);
        waivers.reasons.splice(..0, called(&pool.group).reasons);
        waivers
    }

    /// Adds the waivers among the annotations of what stands at `workload`. Returns a note for each that is flawed.
    pub fn add_annotated(&mut self, metadata: &ObjectMeta, workload: &FieldPath) -> Vec<Finding> {
        let mut notes = Vec::new();
        for (key, reason) in metadata.annotations.entries() {
            let Some(rule) = key.strip_prefix(ANNOTATION) else { continue };
            if let Some((_, message)) = flaw(rule, reason) {
                let note = IGNORED.note(path!(workload, metadata.annotations[key]), message);
                notes.push(note.fix(format!("Write it as {ANNOTATION}RULE-ID: the reason.")));
            } else {
                self.reasons.push((rule.into(), reason.clone()));
            }
        }
        notes
    }

    /// Forgets what the baseline knows of workloads of this name in other releases and clusters.
    pub fn keep_to(&mut self, place: &Place) {
        if let Some(known) = &mut self.known {
            Rc::make_mut(known).retain(|known| known.is_in(place));
        }
    }

    /// A finding that holds on one pool, or for want of any, is known only if it did so before.
    pub fn on_pool(&self, mut finding: Finding, pool: Option<&Pool>) -> Finding {
        let held = |known: &Rc<Vec<Known>>| known.iter().any(|known| known.is(&finding) && known.held_on(pool));
        if finding.waiver.as_deref() == Some(baseline::REASON) && self.known.as_ref().is_some_and(|it| !held(it)) {
            finding.waiver = None;
        }
        finding
    }

    pub fn apply(&self, findings: &mut [Finding]) {
        for finding in findings {
            let reason = self
                .reasons
                .iter()
                .rfind(|(rule, _)| glob::matches(rule, finding.rule.id))
                .map(|(_, reason)| reason.clone());
            let is_known = || self.known.iter().flat_map(|known| known.iter()).any(|known| known.is(finding));
            finding.waiver = reason.or_else(|| is_known().then(|| baseline::REASON.into()));
        }
    }
}

impl super::Fleet {
    pub(crate) fn unused_waivers(&self, uses: &[Use]) -> Vec<Unused> {
        unused(&self.options, uses)
    }
}

/// The key of a waiver that is at fault, and how.
fn flaw(rule: &str, reason: &str) -> Option<(&'static str, String)> {
    if let Err(message) = catalogue::find(rule)
        && !catalogue::all().iter().any(|known| glob::matches(rule, known.id))
    {
        return Some(("rule", message));
    }
    if reason.trim().is_empty() {
        return Some(("reason", format!("the waiver of {rule} gives no reason")));
    }
    None
}

pub(super) fn validate(waivers: &[Waiver]) -> Result<(), InputError> {
    for (index, waiver) in waivers.iter().enumerate() {
        if let Some((key, message)) = flaw(&waiver.rule, &waiver.reason) {
            return Err(InputError::new(path!(waivers[index]).key(key), message));
        }
        if waiver.expires.as_ref().is_some_and(|text| read_date(text).is_none()) {
            return Err(InputError::new(
                path!(waivers[index].expires),
                "expected a date with the year first, such as 2027-01-31",
            ));
        }
    }
    Ok(())
}
