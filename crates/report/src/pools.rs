//! The pools of a report, and their names in few words.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::OnceLock;

use podfate_api::{ClusterPools, Finding, Readiness};
use serde::Serialize;

use crate::style::Tone;
use crate::words::counted;

/// A pool of one of the report's clusters.
#[derive(Serialize)]
pub(crate) struct Pool {
    #[serde(flatten)]
    described: podfate_api::Pool,
    /// Its cluster, in a report on several.
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<String>,
    /// Whether the nodes' own readiness reaches the line that the user drew.
    #[serde(skip)]
    pub fails_the_run: bool,
}

impl Deref for Pool {
    type Target = podfate_api::Pool;

    fn deref(&self) -> &Self::Target {
        &self.described
    }
}

/// A pool's name among those of several clusters. A cluster is named by a file, so its name has no slash.
pub(crate) fn qualified(cluster: Option<&str>, name: &str) -> String {
    cluster.map_or_else(|| name.to_owned(), |cluster| format!("{cluster}/{name}"))
}

impl Pool {
    /// Whether an error about its nodes stands, such as a kubelet that will not start.
    pub(crate) fn is_down(&self) -> bool {
        self.findings.iter().any(|finding| Tone::of_finding(finding) == Tone::Bad)
    }

    /// The word for its nodes, unless they are well.
    pub(crate) fn trouble(&self) -> Option<(Tone, &'static str)> {
        let unready = self.readiness.filter(|it| *it != Readiness::Ready);
        unready.map(|it| (Tone::of_readiness(it), it.as_str())).or(self.is_down().then_some((Tone::Bad, "fail")))
    }

    /// Unique in the report.
    pub(crate) fn id(&self) -> String {
        qualified(self.cluster.as_deref(), &self.name)
    }
}

/// Which pools differ only by zone or size.
pub(crate) struct Groups {
    of_pool: HashMap<String, String>,
    sizes: HashMap<String, usize>,
}

impl Groups {
    /// A verbose report merges nothing.
    fn new(pools: &[Pool], verbose: bool) -> Self {
        let group = |pool: &Pool| (pool.id(), qualified(pool.cluster.as_deref(), &pool.group));
        let of_pool: HashMap<_, _> = pools.iter().filter(|_| !verbose).map(group).collect();
        let mut sizes = HashMap::new();
        of_pool.values().for_each(|group| *sizes.entry(group.clone()).or_default() += 1);
        Self { of_pool, sizes }
    }

    pub fn of<'a>(&'a self, pool: &'a str) -> &'a str {
        self.of_pool.get(pool).map_or(pool, String::as_str)
    }

    /// One name for some pools of one group.
    pub fn title(&self, pools: &[&str]) -> String {
        match pools {
            [] => String::new(),
            [only] => (*only).to_owned(),
            [first, ..] if self.sizes.get(self.of(first)) == Some(&pools.len()) => {
                format!("{} ({})", self.of(first), counted(pools.len(), "pool"))
            }
            [first, rest @ ..] => format!("{first} +{}", rest.len()),
        }
    }

    /// The names of any pools, with one for each group.
    pub fn titles(&self, pools: &[&str]) -> Vec<String> {
        let mut seen = HashSet::new();
        let groups = pools.iter().map(|pool| self.of(pool)).filter(|group| seen.insert(*group));
        let members = |group| pools.iter().copied().filter(|pool| self.of(pool) == group).collect::<Vec<_>>();
        groups.map(|group| self.title(&members(group))).collect()
    }
}

/// A report's pools, and what is wrong with the description of their clusters.
#[derive(Default)]
pub struct Fleet {
    /// Every pool, reached or not.
    pub(crate) pools: Vec<Pool>,
    /// What belongs to no pool, each with its cluster.
    pub(crate) findings: Vec<(Option<String>, Finding)>,
    /// The ids of those that some workload reaches.
    pub(crate) reached: OnceLock<Vec<String>>,
    groups: OnceLock<Groups>,
}

impl Fleet {
    /// Adds the pools of a cluster, which has a `name` in a report on several.
    pub fn add(&mut self, name: Option<&str>, ClusterPools { pools, failed_pools, findings, .. }: ClusterPools) {
        let cluster = || name.map(String::from);
        self.findings.extend(findings.into_iter().map(|finding| (cluster(), finding)));
        self.pools.extend(pools.into_iter().map(|described| Pool {
            fails_the_run: failed_pools.contains(&described.name),
            described,
            cluster: cluster(),
        }));
    }

    pub(crate) fn groups(&self, verbose: bool) -> &Groups {
        self.groups.get_or_init(|| Groups::new(&self.pools, verbose))
    }
}
