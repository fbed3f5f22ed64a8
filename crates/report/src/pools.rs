//! The pools of a report, and their names in few words.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use podfate_host::Finding;
use serde::{Deserialize, Serialize};

use crate::summary::counted;
use crate::{Readiness, Report};

/// Like nodes, as the policy describes them.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pool {
    name: String,
    /// Its cluster, in a report on several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cluster: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    pub(crate) count: u32,
    os: String,
    kubelet_version: String,
    /// Whether the nodes themselves are ready for a change.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub readiness: Option<Readiness>,
    /// Whether that reaches the line that the user drew.
    #[serde(skip)]
    pub fails_the_run: bool,
    #[serde(default)]
    pub(crate) findings: Vec<Finding>,
}

/// A pool's name among those of several clusters. A cluster is named by a file, so its name has no slash.
pub(crate) fn qualified(cluster: Option<&str>, name: &str) -> String {
    cluster.map_or_else(|| name.to_owned(), |cluster| format!("{cluster}/{name}"))
}

impl Pool {
    /// Its own, and its group's.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.group).map(String::as_str)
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
        let group = |pool: &Pool| Some((pool.id(), qualified(pool.cluster.as_deref(), pool.group.as_ref()?)));
        let of_pool: HashMap<_, _> = pools.iter().filter(|_| !verbose).filter_map(group).collect();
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
    pub pools: Vec<Pool>,
    /// What belongs to no pool, each with its cluster.
    pub findings: Vec<(Option<String>, Finding)>,
    groups: OnceLock<Groups>,
}

impl Report<'_> {
    pub(crate) fn groups(&self) -> &Groups {
        self.fleet.groups.get_or_init(|| Groups::new(&self.fleet.pools, self.verbose))
    }
}
