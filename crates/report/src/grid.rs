//! Workloads by pools.

use std::collections::HashSet;

use podfate_host::Outcome;

use crate::entry::{Cell, WAIVED};
use crate::style::Tone;
use crate::{Entry, Fate, Report};

/// With more workloads than this, those that are fine lose their rows, unless the report is verbose.
const ROWS_ALWAYS_SHOWN: usize = 25;

pub struct Grid<'a> {
    pub pools: Vec<&'a str>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub entry: &'a Entry<'a>,
    /// One for each pool: a word and its tone, or nothing where the workload cannot go.
    pub cells: Vec<Option<(&'static str, Tone)>>,
}

impl<'a> Grid<'a> {
    pub fn of(report: &'a Report<'a>) -> Self {
        let pools = reached_pools(report);
        let show_all = report.verbose || report.entries.len() <= ROWS_ALWAYS_SHOWN;
        let row = |entry: &'a Entry| {
            let cell =
                |pool: &&str| entry.cells.iter().find(|cell| cell.pool == *pool).map(|cell| describe(entry, cell));
            Row { entry, cells: pools.iter().map(cell).collect() }
        };
        let shown = report.entries.iter().filter(|entry| show_all || Tone::of_entry(entry) != Tone::Good);
        Self { rows: shown.map(row).collect(), pools }
    }
}

/// The pools that some workload reaches, in the fleet's order, then any single nodes that pods name.
pub fn reached_pools<'a>(report: &'a Report) -> Vec<&'a str> {
    let named = || report.entries.iter().flat_map(|entry| &entry.cells).map(|cell| cell.pool.as_str());
    let mut unlisted: HashSet<&str> = named().collect();
    let mut pools: Vec<&str> = report.pools.iter().map(|pool| pool.name.as_str()).collect();
    pools.retain(|pool| unlisted.remove(pool));
    if !unlisted.is_empty() {
        pools.extend(named().filter(|pool| unlisted.remove(pool)));
    }
    pools
}

fn describe(entry: &Entry, cell: &Cell) -> (&'static str, Tone) {
    let outcome = match &cell.fate {
        Fate::Shifted(shift) => return (shift.readiness.as_str(), Tone::of_readiness(shift.readiness)),
        Fate::Judged { outcome, .. } => *outcome,
    };
    let tone = Tone::of_outcome(outcome, cell.findings.iter().map(|index| &entry.findings[*index]));
    let word = match (tone, outcome) {
        // The kubelet lets it pass, and the runtime or the kernel does not.
        (Tone::Bad, Outcome::Runs | Outcome::Unknown) => "fails",
        (Tone::Bad | Tone::Good, _) => outcome.as_str(),
        (Tone::Unknown, _) => "unknown",
        (Tone::Doubtful, _) => "degraded",
        (Tone::Aside, _) => WAIVED,
    };
    (word, tone)
}
