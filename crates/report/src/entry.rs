//! One workload of a report, over all its clusters. A finding that many pools share is kept once.

use std::fmt;
use std::mem::take;
use std::sync::Arc;

use podfate_api::{Finding, Judged, Novelty, OnPools, Standing};
use podfate_manifests::Object;
use serde::Serialize;

use crate::pools::qualified;
use crate::releases::Release;

/// Which workload.
#[derive(Default, Serialize)]
pub(crate) struct Identity {
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{slash}{}", self.kind, self.namespace, self.name)
    }
}

/// One workload, with its answer on each pool.
pub struct Entry<'a> {
    pub(crate) object: &'a Object,
    pub(crate) identity: Identity,
    /// What applies it.
    pub(crate) release: Option<Arc<Release>>,
    /// How it stands to what runs now. Over several clusters, the greatest change.
    pub(crate) change: Option<Novelty>,
    pub(crate) standing: Standing,
    /// First those that hold whatever the pool, then the pools' distinct ones.
    pub(crate) findings: Vec<Finding>,
    /// How many of `findings` hold whatever the pool.
    pub(crate) own_findings: usize,
    /// The reachable pools, each named with its cluster.
    pub(crate) pools: Vec<OnPools>,
    /// Empty unless the report is on several clusters.
    pub(crate) clusters: Vec<InCluster>,
}

/// A workload's answer in one of several clusters.
pub(crate) struct InCluster {
    pub name: String,
    pub standing: Standing,
    /// Indices of the entry's findings that hold there whatever the pool.
    pub findings: Vec<usize>,
}

impl<'a> Entry<'a> {
    /// Joins a workload's results, each with its cluster's name if that has one. `standing` is the policy's for them all.
    pub fn new(
        object: &'a Object,
        release: Option<Arc<Release>>,
        standing: Standing,
        mut results: Vec<(Option<&str>, Judged)>,
    ) -> Self {
        let (identity, findings, own_findings, pools, clusters) = Default::default();
        let change = results.iter().filter_map(|(_, judged)| judged.change).min();
        let mut entry = Self { object, identity, release, change, standing, findings, own_findings, pools, clusters };
        if let Some((_, Judged { kind, namespace, name, .. })) = results.first_mut() {
            entry.identity = Identity { kind: take(kind), namespace: take(namespace), name: take(name) };
        }
        if let [(None, only)] = &mut results[..] {
            (entry.findings, entry.pools) = (take(&mut only.findings), take(&mut only.pools));
            entry.own_findings = only.own_findings;
            return entry;
        }
        for (name, judged) in &results {
            let findings = judged.findings.iter().take(judged.own_findings).map(|it| entry.keep(it)).collect();
            let name = name.unwrap_or_default().to_owned();
            entry.clusters.push(InCluster { name, standing: judged.standing, findings });
        }
        entry.own_findings = entry.findings.len();
        for (cluster, judged) in results {
            for mut pools in judged.pools {
                pools.names.iter_mut().for_each(|name| *name = qualified(cluster, name));
                pools.findings.iter_mut().for_each(|index| *index = entry.keep(&judged.findings[*index]));
                entry.pools.push(pools);
            }
        }
        entry
    }

    /// The index of a finding, which is added if it is new.
    fn keep(&mut self, finding: &Finding) -> usize {
        self.findings.iter().position(|known| known == finding).unwrap_or_else(|| {
            self.findings.push(finding.clone());
            self.findings.len() - 1
        })
    }

    /// Changes every text that may quote the object.
    pub fn reword(&mut self, change: impl Fn(&str) -> String) {
        let of_findings = self.findings.iter_mut().flat_map(|it| [&mut it.message, &mut it.fix, &mut it.consequence]);
        let of_pools = self.pools.iter_mut().map(|pools| &mut pools.message);
        of_findings.chain(of_pools).for_each(|text| *text = change(text));
    }

    /// The word for it in text.
    pub(crate) fn label(&self) -> &'static str {
        self.standing.state.as_str()
    }

    /// Each reachable pool, with the answer there.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&str, &OnPools)> {
        self.pools.iter().flat_map(|pools| pools.names.iter().map(move |name| (name.as_str(), pools)))
    }

    /// The pools on which the finding with this index holds.
    pub(crate) fn pools_with(&self, finding: usize) -> Vec<&str> {
        let holding = self.pools.iter().filter(|pools| pools.findings.contains(&finding));
        holding.flat_map(|pools| &pools.names).map(String::as_str).collect()
    }
}
