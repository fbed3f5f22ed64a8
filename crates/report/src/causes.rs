//! A large report in brief: how each pool fares, and the causes by how many workloads they hold up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use podfate_api::{Finding, Readiness, Severity};

use crate::Report;
use crate::grid::{self, Grid};
use crate::style::Tone;
use crate::topics::Sighting;

/// The findings of one rule, or those that wait for one fact.
pub struct Cause<'a> {
    /// The one whose message and fix are the most common.
    pub typical: &'a Finding,
    /// The first sighting in each workload.
    pub sightings: Vec<Sighting<'a>>,
    /// How many other messages there are.
    pub variants: usize,
    pub pools: Vec<&'a str>,
}

/// One column of the grid, counted.
pub struct PoolCounts {
    pub title: String,
    pub nodes: u64,
    /// Of the nodes themselves, unless they are ready.
    pub unready: Option<Readiness>,
    /// How many workloads get each answer, worst first.
    pub answers: BTreeMap<(Tone, &'static str), usize>,
}

impl<'a> Report<'a> {
    /// What stops pods comes first, and then what holds up more workloads. What the nodes' findings say is left out.
    pub(crate) fn causes(&'a self) -> Vec<Cause<'a>> {
        let of_pools = self.pool_topics();
        let mut by_key: BTreeMap<(bool, &str), Vec<Sighting>> = BTreeMap::new();
        for sighting in self.entries.iter().flat_map(|entry| entry.sightings()) {
            let finding = sighting.finding;
            let is_advice = finding.severity == Severity::Note && finding.fact.is_none();
            if finding.waiver.is_none() && !is_advice && of_pools.iter().all(|topic| topic.finding != finding) {
                let key = finding.fact.as_deref().map_or((false, finding.rule.as_str()), |fact| (true, fact));
                by_key.entry(key).or_default().push(sighting);
            }
        }
        let reached = grid::reached_pools(self);
        let mut causes: Vec<Cause> = by_key.into_values().filter_map(|all| Cause::of(all, &reached)).collect();
        causes.sort_by_key(|cause| (cause.typical.severity.min(Severity::Unknown), Reverse(cause.sightings.len())));
        causes
    }

    /// The worst first.
    pub(crate) fn pool_counts(&self, grid: &Grid) -> Vec<PoolCounts> {
        let pools: HashMap<String, _> = self.fleet.pools.iter().map(|pool| (pool.id(), pool)).collect();
        let count = |(column, members): (usize, &Vec<&str>)| {
            let mut answers = BTreeMap::new();
            for (word, tone) in grid.rows.iter().filter_map(|row| row.cells[column]) {
                *answers.entry((tone, word)).or_default() += 1;
            }
            let members = || members.iter().filter_map(|id| pools.get(*id));
            PoolCounts {
                title: grid.pools[column].clone(),
                nodes: members().map(|pool| u64::from(pool.count)).sum(),
                unready: members().filter_map(|pool| pool.readiness).find(|it| *it != Readiness::Ready),
                answers,
            }
        };
        let mut counts: Vec<PoolCounts> = grid.members.iter().enumerate().map(count).collect();
        let failures = |pool: &PoolCounts| {
            pool.answers.iter().filter(|(it, _)| it.0 == Tone::Bad).map(|(_, count)| count).sum::<usize>()
        };
        counts.sort_by_key(|pool| (pool.unready.is_none(), Reverse(failures(pool))));
        counts
    }
}

impl<'a> Cause<'a> {
    fn of(mut sightings: Vec<Sighting<'a>>, reached: &[&'a str]) -> Option<Self> {
        let mut tally: BTreeMap<_, (usize, &Finding)> = BTreeMap::new();
        let mut pools = HashSet::new();
        for sighting in &sightings {
            let finding = sighting.finding;
            tally.entry((Reverse(finding.severity), &finding.message)).or_insert((0, finding)).0 += 1;
            pools.extend(sighting.pools());
        }
        let (_, (_, typical)) = tally.iter().max_by_key(|((severity, _), (count, _))| (*severity, *count))?;
        sightings.dedup_by(|a, b| std::ptr::eq(a.entry, b.entry));
        let pools = reached.iter().copied().filter(|pool| pools.contains(pool)).collect();
        Some(Self { typical, sightings, variants: tally.len() - 1, pools })
    }
}
