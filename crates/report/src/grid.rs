//! Workloads by pools.

use std::collections::{HashMap, HashSet};

use podfate_api::OnPools;

use crate::style::Tone;
use crate::{Entry, Report};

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
        let shown =
            report.entries.iter().filter(|entry| show_all || Tone::of_state(entry.standing.state) != Tone::Good);
        let answers = |entry: &'a Entry| entry.cells().map(|(pool, answer)| (pool, describe(entry, answer))).collect();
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
    let named = || report.entries.iter().flat_map(Entry::cells).map(|(pool, _)| pool);
    let mut unlisted: HashSet<&str> = named().collect();
    let mut pools: Vec<&str> = report.fleet.pools.iter().filter_map(|pool| unlisted.take(pool.id().as_str())).collect();
    if !unlisted.is_empty() {
        pools.extend(named().filter(|pool| unlisted.remove(pool)));
    }
    pools
}

fn describe(entry: &Entry, answer: &OnPools) -> (&'static str, Tone) {
    (answer.state.as_str(), Tone::of_pod(answer.state, answer.findings.iter().map(|index| &entry.findings[*index])))
}
