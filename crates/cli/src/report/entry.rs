//! One workload of a report. A finding that many pools share is kept once.

use std::fmt;

use podfate_host::{Finding, Outcome, Verdict};
use podfate_manifests::Object;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}/{}", self.kind, self.namespace, self.name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Readiness {
    Blocked,
    Unknown,
    AlreadyFailing,
    Ready,
}

impl Readiness {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Blocked => "blocked",
            Self::Unknown => "unknown",
            Self::AlreadyFailing => "already-failing",
            Self::Ready => "ready",
        }
    }
}

/// What a change does to a verdict or an outcome.
#[derive(Serialize, Deserialize)]
pub struct Shift<T> {
    pub readiness: Readiness,
    pub before: T,
    pub after: T,
}

/// The answer for a workload as a whole.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Standing {
    Judged { verdict: Verdict },
    Shifted(Shift<Verdict>),
}

impl Standing {
    pub fn label(&self) -> &'static str {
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
    Judged { outcome: Outcome, reason: String, message: String },
    Shifted(Shift<Option<Outcome>>),
}

pub struct Cell {
    pub pool: String,
    pub fate: Fate,
    /// Indices into the entry's findings.
    pub findings: Vec<usize>,
}

pub struct Entry<'a> {
    pub object: &'a Object,
    pub identity: Identity,
    pub standing: Standing,
    pub fails_the_run: bool,
    /// First those that hold whatever the pool, then the pools' distinct ones.
    pub findings: Vec<Finding>,
    /// How many of `findings` hold whatever the pool.
    pub own_findings: usize,
    /// The reachable pools.
    pub cells: Vec<Cell>,
}

impl<'a> Entry<'a> {
    pub fn new(
        object: &'a Object,
        identity: Identity,
        standing: Standing,
        fails_the_run: bool,
        findings: Vec<Finding>,
    ) -> Self {
        Self { object, identity, standing, fails_the_run, own_findings: findings.len(), findings, cells: Vec::new() }
    }

    pub fn add_pool(&mut self, pool: String, fate: Fate, findings: Vec<Finding>) {
        // Pools tend to repeat each other in order, so the place after the last match is tried first.
        let mut expected = self.own_findings;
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
        self.cells.push(Cell { pool, fate, findings: indices });
    }

    /// The pools on which the finding with this index holds.
    pub fn pools_with(&self, finding: usize) -> Vec<&str> {
        self.cells.iter().filter(|cell| cell.findings.contains(&finding)).map(|cell| cell.pool.as_str()).collect()
    }
}
