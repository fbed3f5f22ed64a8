//! A waiver keeps a finding in the report, with its reason, and out of the verdict.

mod annotation;
mod configured;
mod index;
mod unused;

use alloc::rc::Rc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use self::annotation::ANNOTATION;
pub(super) use self::annotation::IGNORED;
pub(super) use self::configured::validate;
use self::configured::{covers, ended, flaw};
pub(super) use self::index::Configured;
pub(super) use self::unused::{Use, unused};
use super::baseline::KnownFindings;
use super::options::Options;
use super::release::Release;
use super::workload_id::WorkloadId;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::{Finding, Suppression};

/// One workload's waivers.
#[derive(Clone, Default)]
pub(super) struct Waivers {
    /// Rules and reasons. The last that matches counts.
    reasons: Vec<(String, String)>,
    known: Option<Rc<KnownFindings>>,
}

impl Waivers {
    pub fn configured(options: &Options, id: &WorkloadId) -> Self {
        let selected = options.waivers.of(id).filter(|(_, waiver)| ended(waiver, options.now.as_ref()).is_none());
        let reasons = selected.map(|(_, waiver)| (waiver.rule.clone(), waiver.reason.clone())).collect();
        Self { reasons, known: options.baseline.of(id) }
    }

    /// A waiver selects a pool as the kind `NodePool`, by its name or its group's.
    pub fn of_pool(options: &Options, pool: &Pool) -> Self {
        let called = |name| Self::configured(options, &WorkloadId { kind: "NodePool", namespace: "", name });
        let mut waivers = called(&pool.name);
        waivers.reasons.splice(..0, called(&pool.group).reasons);
        waivers
    }

    /// Adds the waivers among the annotations of what stands at `holder`. Returns a note for each that is flawed.
    pub fn add_annotated(&mut self, metadata: &ObjectMeta, holder: &FieldPath) -> Vec<Finding> {
        let mut notes = Vec::new();
        for (key, reason) in metadata.annotations.entries() {
            let Some(rule) = key.strip_prefix(ANNOTATION) else { continue };
            if let Some((_, message)) = flaw(rule, reason) {
                let note = IGNORED.note(path!(holder, metadata.annotations[key]), message);
                notes.push(note.fix(format!("Write it as {ANNOTATION}RULE-ID: the reason.")));
            } else {
                self.reasons.push((rule.into(), reason.clone()));
            }
        }
        notes
    }

    /// Forgets what the baseline knows of workloads of this name in other releases and clusters, and learns what this
    /// one had before a change.
    pub fn keep_to(&mut self, release: &Release) {
        if let Some(known) = &mut self.known {
            Rc::make_mut(known).keep_to(&release.place);
        }
        for known in &release.known {
            Rc::make_mut(self.known.get_or_insert_default()).add(known.clone());
        }
    }

    /// A finding that holds on one pool, or for want of any, is known only if it did so before.
    pub fn on_pool(&self, mut finding: Finding, pool: Option<&Pool>) -> Finding {
        let held = |known: &KnownFindings| known.same_as(&finding).any(|known| known.held_on(pool));
        if finding.is_known() && self.known.as_ref().is_some_and(|it| !held(it)) {
            finding.suppression = None;
        }
        finding
    }

    /// Whether [`on_pool`](Self::on_pool) may tell one pool from another.
    pub fn mind_pools(&self) -> bool {
        self.known.is_some()
    }

    pub fn apply(&self, findings: &mut [Finding]) {
        for finding in findings {
            let waived = self
                .reasons
                .iter()
                .rfind(|(rule, _)| covers(rule, finding.rule.id, finding.policy.as_deref()))
                .map(|(_, reason)| Suppression::Waived(reason.clone()));
            finding.suppression = waived.or_else(|| Some(self.known.as_ref()?.same_as(finding).next()?.source.clone()));
        }
    }
}
