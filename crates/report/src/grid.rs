//! Workloads by pools.

use std::collections::{HashMap, HashSet};

use podfate_host::Outcome;

use crate::entry::Cell;
use crate::style::Tone;
use crate::{Entry, Fate, Report};

/// With more workloads than this, those that are fine lose their rows, unless the report is verbose.
const ROWS_ALWAYS_SHOWN: usize = 25;

pub struct Grid<'a> {
    /// The columns' titles.
    pub pools: Vec<String>,
    /// The pools of each column.
    pub members: Vec<Vec<&'a str>>,
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    pub entry: &'a Entry<'a>,
    /// One for each column: a word and its tone, or nothing where the workload cannot go.
    pub cells: Vec<Option<(&'static str, Tone)>>,
}

impl<'a> Grid<'a> {
    /// The pools of one group that have the same answers share a column.
    pub fn of(report: &'a Report<'a>) -> Self {
        Self::new(report, report.verbose || report.entries.len() <= ROWS_ALWAYS_SHOWN)
    }

    pub fn new(report: &'a Report<'a>, show_all: bool) -> Self {
        let shown = report.entries.iter().filter(|entry| show_all || Tone::of_entry(entry) != Tone::Good);
        let answers =
            |entry: &'a Entry| entry.cells.iter().map(|cell| (cell.pool.as_str(), describe(entry, cell))).collect();
        let shown: Vec<(&Entry, HashMap<_, _>)> = shown.map(|entry| (entry, answers(entry))).collect();

        let (mut columns, mut places) = (Vec::<Vec<&str>>::new(), HashMap::new());
        for pool in reached_pools(report) {
            let cells: Vec<_> = shown.iter().map(|(_, answers)| answers.get(pool).map(|(word, _)| *word)).collect();
            let place = *places.entry((report.groups().of(pool), cells)).or_insert(columns.len());
            match columns.get_mut(place) {
                Some(column) => column.push(pool),
                None => columns.push(vec![pool]),
            }
        }
        let row = |(entry, answers): (_, HashMap<&str, _>)| Row {
            entry,
            cells: columns.iter().map(|column| answers.get(column[0]).copied()).collect(),
        };
        let rows = shown.into_iter().map(row).collect();
        Self { rows, pools: columns.iter().map(|column| report.groups().title(column)).collect(), members: columns }
    }
}

/// The pools that some workload reaches, in the fleet's order, then any single nodes that pods name.
pub fn reached_pools<'a>(report: &'a Report) -> Vec<&'a str> {
    let named = || report.entries.iter().flat_map(|entry| &entry.cells).map(|cell| cell.pool.as_str());
    let mut unlisted: HashSet<&str> = named().collect();
    let mut pools: Vec<&str> = report.fleet.pools.iter().filter_map(|pool| unlisted.take(pool.id().as_str())).collect();
    if !unlisted.is_empty() {
        pools.extend(named().filter(|pool| unlisted.remove(pool)));
    }
    pools
}

pub fn describe(entry: &Entry, cell: &Cell) -> (&'static str, Tone) {
    let outcome = match &cell.fate {
        Fate::Shifted(shift) => return (shift.readiness.as_str(), Tone::of_readiness(shift.readiness)),
        Fate::Judged { outcome, .. } => *outcome,
    };
    let tone = Tone::of_outcome(outcome, cell.findings.iter().map(|index| &entry.findings[*index]));
    let word = match (tone, outcome) {
        (Tone::Bad | Tone::Doubtful | Tone::Unknown, _) if cell.fate.is_pending() => "pending",
        (Tone::Good, _) if cell.fate.is_pending() => return (entry.excuse(), Tone::Aside),
        // The kubelet lets it pass, and the runtime or the kernel does not.
        (Tone::Bad, Outcome::Runs | Outcome::Unknown) => "fails",
        (Tone::Bad | Tone::Good, _) => outcome.as_str(),
        (Tone::Unknown, _) => "unknown",
        (Tone::Doubtful, _) => "degraded",
        (Tone::Aside, _) => entry.excuse(),
    };
    (word, tone)
}
