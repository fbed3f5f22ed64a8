//! A large report in brief: how each pool fares, and the causes by how many workloads they hold up.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use podfate_api::{Finding, Severity};

use crate::Report;
use crate::grid::{self, Grid};
use crate::style::Tone;
use crate::topics::{PoolTopic, Sighting};
use crate::words::counted;

/// Whether it is a fact, and the id of the fact or the rule.
pub type CauseKey<'a> = (bool, &'a str);

/// The findings of one rule, or those that wait for one fact.
pub struct Cause<'a> {
    pub key: CauseKey<'a>,
    /// The one whose message and fix are the most common.
    pub typical: &'a Finding,
    /// The first sighting in each workload. Those with the typical message come first.
    pub sightings: Vec<Sighting<'a>>,
    /// How many other messages there are.
    pub variants: usize,
    /// How many other fixes there are.
    other_fixes: usize,
    pub pools: Vec<&'a str>,
}

/// One column of the grid, counted, or pools in trouble that no workload reaches.
pub struct PoolCounts {
    pub title: String,
    pub nodes: u64,
    /// The word for the nodes themselves, unless they are well.
    pub trouble: Option<(Tone, &'static str)>,
    /// How many workloads get each answer, worst first.
    pub answers: BTreeMap<(Tone, &'static str), usize>,
}

impl<'a> Report<'a> {
    /// What stops pods comes first, and then what holds up more workloads. What the nodes' findings say is left out.
    pub(crate) fn causes(&'a self) -> Vec<Cause<'a>> {
        let of_pools = self.pool_topics();
        let mut by_key: BTreeMap<CauseKey, Vec<Sighting>> = BTreeMap::new();
        for sighting in self.entries.iter().flat_map(|entry| entry.sightings()) {
            if let Some(key) = cause_of(sighting.finding, &of_pools) {
                by_key.entry(key).or_default().push(sighting);
            }
        }
        let reached = grid::reached_pools(self);
        let mut causes = Vec::from_iter(by_key.into_iter().filter_map(|(key, all)| Cause::of(key, all, &reached)));
        causes.sort_by_key(|cause| (cause.typical.severity.min(Severity::Unknown), Reverse(cause.sightings.len())));
        causes
    }

    /// The worst first.
    pub(crate) fn pool_counts(&self, grid: &Grid) -> Vec<PoolCounts> {
        let pools: HashMap<String, _> = self.fleet.pools.iter().map(|pool| (pool.id(), pool)).collect();
        let count = |ids: &[&str], answers| {
            let members = || ids.iter().filter_map(|id| pools.get(*id));
            PoolCounts {
                title: self.groups().title(ids),
                nodes: members().map(|pool| u64::from(pool.count)).sum(),
                trouble: members().filter_map(|pool| pool.trouble()).min(),
                answers,
            }
        };
        let of_column = |(column, ids): (usize, &Vec<&str>)| {
            let mut answers = BTreeMap::new();
            for (word, tone) in grid.rows.iter().filter_map(|row| row.cells[column]) {
                *answers.entry((tone, word)).or_default() += 1;
            }
            count(ids, answers)
        };
        let reached = HashSet::<&&str>::from_iter(grid.members.iter().flatten());
        let mut unreached: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for (id, pool) in pools.iter().filter(|(id, _)| !reached.contains(&id.as_str())) {
            if let Some(trouble) = pool.trouble() {
                unreached.entry((self.groups().of(id), trouble)).or_default().push(id);
            }
        }
        unreached.values_mut().for_each(|ids| ids.sort());
        let mut counts = Vec::from_iter(grid.members.iter().enumerate().map(of_column));
        counts.extend(unreached.values().map(|ids| count(ids, BTreeMap::new())));
        let failures = |pool: &PoolCounts| {
            pool.answers.iter().filter(|(it, _)| it.0 == Tone::Bad).map(|(_, count)| count).sum::<usize>()
        };
        counts.sort_by_key(|pool| (pool.trouble.is_none(), Reverse(failures(pool))));
        counts
    }
}

/// `None` for what is waived or only advice, and for what `of_pools` says of the nodes.
pub fn cause_of<'a>(finding: &'a Finding, of_pools: &[PoolTopic]) -> Option<CauseKey<'a>> {
    let is_advice = finding.severity == Severity::Note && finding.fact.is_none();
    let counts = finding.waiver.is_none() && !is_advice && of_pools.iter().all(|topic| topic.finding != finding);
    counts.then(|| finding.fact.as_deref().map_or((false, finding.rule.as_str()), |fact| (true, fact)))
}

impl PoolCounts {
    /// Such as `nodes blocked` and `3 runs`.
    pub fn phrases(&self) -> impl Iterator<Item = (String, Tone)> {
        let own = self.trouble.map(|(tone, word)| (format!("nodes {word}"), tone));
        own.into_iter().chain(self.answers.iter().map(|((tone, word), count)| (format!("{count} {word}"), *tone)))
    }
}

impl<'a> Cause<'a> {
    /// The rule, with the fact that it waits for. No other cause has this name.
    pub fn name(&self) -> String {
        match self.key {
            (true, fact) => format!("{}, needs {fact}", self.typical.rule),
            (false, rule) => rule.into(),
        }
    }

    /// Such as `2 workloads`.
    pub fn count(&self) -> String {
        counted(self.sightings.len(), "workload")
    }

    /// The typical message, which says so if there are others.
    pub fn message(&self) -> String {
        match self.variants {
            0 => self.typical.message.clone(),
            others => format!("{} (and {})", self.typical.message, counted(others, "other message")),
        }
    }

    /// The typical fix, which says so if there are others.
    pub fn fix(&self) -> String {
        match self.other_fixes {
            others if others == 0 || self.typical.fix.is_empty() => self.typical.fix.clone(),
            others => {
                format!("{} (and {others} other {})", self.typical.fix, if others == 1 { "fix" } else { "fixes" })
            }
        }
    }

    fn of(key: CauseKey<'a>, mut sightings: Vec<Sighting<'a>>, reached: &[&'a str]) -> Option<Self> {
        let mut tally: BTreeMap<_, (usize, &Finding)> = BTreeMap::new();
        let (mut pools, mut fixes) = (HashSet::new(), HashSet::new());
        for sighting in &sightings {
            let finding = sighting.finding;
            tally.entry((Reverse(finding.severity), &finding.message)).or_insert((0, finding)).0 += 1;
            pools.extend(sighting.pools());
            fixes.insert(&finding.fix);
        }
        let (_, (_, typical)) = tally.iter().max_by_key(|((severity, _), (count, _))| (*severity, *count))?;
        sightings.dedup_by(|a, b| std::ptr::eq(a.entry, b.entry));
        sightings.sort_by_key(|sighting| sighting.finding.message != typical.message);
        let pools = reached.iter().copied().filter(|pool| pools.contains(pool)).collect();
        Some(Self { key, typical, sightings, variants: tally.len() - 1, other_fixes: fixes.len() - 1, pools })
    }
}
