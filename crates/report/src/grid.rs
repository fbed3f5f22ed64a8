//! Workloads by pools.

use std::collections::{HashMap, HashSet};

use podfate_api::OnPools;

use crate::pools::Pool;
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
        let (shown, reached) = (Vec::from_iter(shown), reached_pools(report));
        let places = Places::of(reached.clone());
        // For each pool and workload, a number for the answer there, or 0. Most pools of a large fleet have the same.
        let (mut answers, mut numbers) = (vec![None], vec![vec![0_u8; shown.len()]; reached.len()]);
        for (row, entry) in shown.iter().enumerate() {
            let mut next = 0;
            for pools in &entry.pools {
                let answer = Some(describe(entry, pools));
                let number = answers.iter().position(|known| *known == answer).unwrap_or(answers.len());
                answers.extend((number == answers.len()).then_some(answer));
                for place in pools.names.iter().filter_map(|name| places.find(name, &mut next)) {
                    numbers[place][row] = number as u8;
                }
            }
        }
        // Answers that read the same share a column, whatever their tone.
        let word = |answer: &Option<(&'static str, Tone)>| answer.map(|(word, _)| word);
        let first_like =
            Vec::from_iter(answers.iter().map(|it| answers.iter().position(|other| word(other) == word(it))));
        let (mut columns, mut known) = (Vec::<(Vec<&str>, &[u8])>::new(), HashMap::new());
        for (pool, numbers) in reached.into_iter().zip(&numbers) {
            let words = Vec::from_iter(numbers.iter().map(|it| first_like[usize::from(*it)].unwrap_or_default() as u8));
            let place = *known.entry((report.groups().of(pool), words)).or_insert(columns.len());
            match columns.get_mut(place) {
                Some((column, _)) => column.push(pool),
                None => columns.push((vec![pool], numbers)),
            }
        }
        let row = |(row, entry): (usize, _)| Row {
            entry,
            cells: columns.iter().map(|(_, numbers): &(_, &[u8])| answers[usize::from(numbers[row])]).collect(),
        };
        let rows = shown.into_iter().enumerate().map(row).collect();
        let members = Vec::from_iter(columns.into_iter().map(|(column, _)| column));
        Self { rows, pools: members.iter().map(|column| report.groups().title(column)).collect(), members }
    }
}

/// Finds pools in a list by their names.
struct Places<'a> {
    names: Vec<&'a str>,
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Places<'a> {
    fn of(names: Vec<&'a str>) -> Self {
        Self { by_name: names.iter().copied().zip(0..).collect(), names }
    }

    /// A workload's pools are in the fleet's order, so the `next` place is tried first.
    fn find(&self, name: &str, next: &mut usize) -> Option<usize> {
        let place = if self.names.get(*next) == Some(&name) { *next } else { *self.by_name.get(name)? };
        *next = place + 1;
        Some(place)
    }
}

/// The pools that some workload reaches, in the fleet's order, then any single nodes that pods name.
pub fn reached_pools<'a>(report: &'a Report) -> Vec<&'a str> {
    let find = || {
        let ids = Vec::from_iter(report.fleet.pools.iter().map(Pool::id));
        let (places, mut next) = (Places::of(ids.iter().map(String::as_str).collect()), 0);
        let (mut is_reached, mut nodes, mut seen) = (vec![false; ids.len()], Vec::new(), HashSet::new());
        for (name, _) in report.entries.iter().flat_map(Entry::cells) {
            match places.find(name, &mut next) {
                Some(place) => is_reached[place] = true,
                None => nodes.extend(seen.insert(name).then(|| name.to_owned())),
            }
        }
        ids.into_iter().zip(is_reached).filter(|(_, is_reached)| *is_reached).map(|(id, _)| id).chain(nodes).collect()
    };
    report.fleet.reached.get_or_init(find).iter().map(String::as_str).collect()
}

fn describe(entry: &Entry, answer: &OnPools) -> (&'static str, Tone) {
    (answer.state.as_str(), Tone::of_pod(answer.state, answer.findings.iter().map(|index| &entry.findings[*index])))
}
