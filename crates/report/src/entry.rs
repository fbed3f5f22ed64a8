//! One workload of a report. A finding that many pools share is kept once.

use std::fmt;
use std::sync::Arc;

use podfate_host::{Finding, Outcome, Severity, Verdict};
use podfate_manifests::Object;
use serde::{Deserialize, Serialize};

use crate::pools::qualified;
use crate::waivers::{KNOWN, WAIVED, is_known};
use crate::{Release, Told};

/// Which workload.
#[derive(Clone, Serialize, Deserialize)]
pub struct Identity {
    /// Such as `Deployment`.
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    /// The object's name.
    pub name: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{slash}{}", self.kind, self.namespace, self.name)
    }
}

/// Whether a change can go ahead.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Readiness {
    /// The change makes the pod fail.
    Blocked,
    /// A fact that nobody gave would decide.
    Unknown,
    /// The pod fails without the change too.
    AlreadyFailing,
    /// The change does the pod no harm.
    Ready,
}

impl Readiness {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Unknown => "unknown",
            Self::AlreadyFailing => "already-failing",
            Self::Ready => "ready",
        }
    }
}

/// What a change does to a verdict or an outcome.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Shift<T> {
    /// What the difference means.
    pub readiness: Readiness,
    /// Without the change.
    pub before: T,
    /// With it.
    pub after: T,
}

/// The answer for a workload as a whole.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Standing {
    /// As things are.
    Judged {
        /// The sum over its pools.
        verdict: Verdict,
    },
    /// Before and after a change.
    Shifted(Shift<Verdict>),
}

impl Standing {
    pub(crate) fn label(&self) -> &'static str {
        match self {
            Self::Judged { verdict } => verdict.as_str(),
            Self::Shifted(shift) => shift.readiness.as_str(),
        }
    }
}

/// The answer for a workload on one pool.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Fate {
    /// As things are.
    Judged {
        /// How far the API server and the kubelet let the pod get.
        outcome: Outcome,
        /// Whether the pod starts, if that is certain.
        #[serde(skip_serializing_if = "Told::is_untold")]
        starts: Told<bool>,
        /// Who stops it first, if anyone does.
        #[serde(skip_serializing_if = "Told::is_untold")]
        stage: Told<String>,
        /// The first objection's reason.
        reason: String,
        /// The first objection's message.
        message: String,
    },
    /// Before and after a change. A side on which the pool is not reached has no outcome.
    Shifted(Shift<Option<Outcome>>),
}

impl Fate {
    pub(crate) fn is_pending(&self) -> bool {
        matches!(self, Self::Judged { stage, .. } if stage.value().is_some_and(|stage| stage == "scheduler"))
    }
}

pub(crate) struct Cell {
    pub pool: String,
    pub fate: Fate,
    /// Indices into the entry's findings.
    pub findings: Vec<usize>,
}

/// One workload, with its answer on each pool.
pub struct Entry<'a> {
    pub(crate) object: &'a Object,
    /// Its kind, namespace and name.
    pub identity: Identity,
    /// What applies it.
    pub release: Option<Arc<Release>>,
    /// Its answer as a whole.
    pub standing: Standing,
    /// Whether its standing reaches the line that the user drew.
    pub fails_the_run: bool,
    /// First those that hold whatever the pool, then the pools' distinct ones.
    pub(crate) findings: Vec<Finding>,
    /// How many of `findings` hold whatever the pool.
    pub(crate) own_findings: usize,
    /// The reachable pools.
    pub(crate) cells: Vec<Cell>,
    /// Empty unless the report is on several clusters.
    pub(crate) clusters: Vec<InCluster>,
}

/// A workload's answer in one of several clusters.
#[derive(Serialize)]
pub(crate) struct InCluster {
    pub name: String,
    #[serde(flatten)]
    pub standing: Standing,
    /// Indices of the entry's findings that hold there whatever the pool.
    #[serde(skip)]
    pub findings: Vec<usize>,
}

impl<'a> Entry<'a> {
    /// `findings` are those that hold whatever the pool.
    pub fn new(
        object: &'a Object,
        identity: Identity,
        standing: Standing,
        fails_the_run: bool,
        findings: Vec<Finding>,
    ) -> Self {
        let (own_findings, cells, clusters) = (findings.len(), Vec::new(), Vec::new());
        Self { object, identity, release: None, standing, fails_the_run, own_findings, findings, cells, clusters }
    }

    /// One workload's entries in the named clusters as one, whose `standing` the policy gave.
    pub fn over_clusters(parts: Vec<(&str, Self)>, standing: Standing, fails_the_run: bool) -> Option<Self> {
        let (_, first) = parts.first()?;
        let mut whole = Self::new(first.object, first.identity.clone(), standing, fails_the_run, Vec::new());
        for (name, part) in &parts {
            let findings = whole.keep(part.findings[..part.own_findings].to_vec(), 0);
            whole.clusters.push(InCluster { name: (*name).to_owned(), standing: part.standing, findings });
        }
        whole.own_findings = whole.findings.len();
        for (name, part) in parts {
            for Cell { pool, fate, findings } in part.cells {
                let findings = findings.into_iter().map(|index| part.findings[index].clone()).collect();
                whole.add_pool(qualified(Some(name), &pool), fate, findings);
            }
        }
        Some(whole)
    }

    /// Changes every text that may quote the object.
    pub fn reword(&mut self, change: impl Fn(&str) -> String) {
        let of_findings = self.findings.iter_mut().flat_map(|it| [&mut it.message, &mut it.fix, &mut it.consequence]);
        let of_cells = self.cells.iter_mut().filter_map(|cell| match &mut cell.fate {
            Fate::Judged { message, .. } => Some(message),
            Fate::Shifted(_) => None,
        });
        of_findings.chain(of_cells).for_each(|text| *text = change(text));
    }

    /// Adds a pool that the workload reaches.
    pub fn add_pool(&mut self, pool: String, fate: Fate, findings: Vec<Finding>) {
        let findings = self.keep(findings, self.own_findings);
        self.cells.push(Cell { pool, fate, findings });
    }

    /// Gives the findings' indices. Pools tend to repeat each other in order, so the `expected` place is tried first.
    fn keep(&mut self, findings: Vec<Finding>, mut expected: usize) -> Vec<usize> {
        let mut keep = |finding| {
            let known = match self.findings.get(expected) {
                Some(next) if *next == finding => Some(expected),
                _ => self.findings.iter().position(|other| *other == finding),
            };
            let index = known.unwrap_or_else(|| {
                self.findings.push(finding);
                self.findings.len() - 1
            });
            expected = index + 1;
            index
        };
        // Collecting in place would keep the findings' far larger allocation alive.
        let mut indices = Vec::with_capacity(findings.len());
        indices.extend(findings.into_iter().map(&mut keep));
        indices
    }

    /// Its standing in text, which does not say `runs` of a pod that only a waiver lets pass.
    pub(crate) fn label(&self) -> &'static str {
        if self.is_waived() { self.excuse() } else { self.standing.label() }
    }

    /// Why its findings do not count.
    pub(crate) fn excuse(&self) -> &'static str {
        if self.findings.iter().any(is_known) { KNOWN } else { WAIVED }
    }

    /// Whether its verdict is `runs` although something stops its pod: a waived error, or having no pool to go to.
    pub(crate) fn is_waived(&self) -> bool {
        matches!(self.standing, Standing::Judged { verdict: Verdict::Runs })
            && (self.cells.is_empty()
                || self.cells.iter().any(|cell| cell.fate.is_pending())
                || self.findings.iter().any(|finding| finding.severity == Severity::Error))
    }

    /// The pools on which the finding with this index holds.
    pub(crate) fn pools_with(&self, finding: usize) -> Vec<&str> {
        self.cells.iter().filter(|cell| cell.findings.contains(&finding)).map(|cell| cell.pool.as_str()).collect()
    }
}
