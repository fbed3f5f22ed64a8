//! The pools themselves: what is wrong with them, and whether they are ready for a change.

use serde::Serialize;

use super::Fleet;
use super::waivers::Waivers;
use super::what_if::Readiness;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::Finding;
use crate::stages::node;

/// Mirrors the WIT's `pool`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PoolSummary {
    pub name: String,
    pub count: u32,
    pub os: String,
    pub kubelet_version: String,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub(crate) struct PoolReport {
    #[serde(flatten)]
    summary: PoolSummary,
    /// What pools share that differ only by zone or size.
    group: String,
    /// The readiness of the nodes themselves, for the change in `options.whatIf`.
    #[serde(skip_serializing_if = "Option::is_none")]
    readiness: Option<Readiness>,
}

impl Fleet {
    pub fn pools(&self) -> Vec<PoolSummary> {
        self.pool_reports().into_iter().map(|report| report.summary).collect()
    }

    pub(crate) fn pool_reports(&self) -> Vec<PoolReport> {
        let report = |(index, pool): (usize, &Pool)| {
            let change = self.changed.as_ref().and_then(|changed| changed.nodes.get(index));
            let mut findings = change.map_or_else(Vec::new, |change| change.brought.clone());
            let mut present = node::findings(&pool.machine, &self.cluster);
            Waivers::of_pool(&self.options, pool).apply(&mut present);
            present.retain(|finding| !findings.contains(finding));
            findings.append(&mut present);
            let summary = PoolSummary {
                name: pool.name.clone(),
                count: pool.count,
                os: pool.machine.os.name().into(),
                kubelet_version: pool.machine.kubelet.version.to_string(),
                findings,
            };
            PoolReport { summary, group: pool.group.clone(), readiness: change.map(|change| change.readiness) }
        };
        self.cluster.pools.iter().enumerate().map(report).collect()
    }
}
