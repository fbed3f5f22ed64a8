//! The pools themselves: what is wrong with them, and whether they are ready for a change.

use podfate_api::{self as api, PoolsAnswer};

use super::Fleet;
use super::waivers::Waivers;
use crate::base::prelude::*;
use crate::cluster::Pool;
use crate::model::written_findings;
use crate::stages::node;

impl Fleet {
    pub(crate) fn pools(&self) -> PoolsAnswer {
        let describe = |(index, pool): (usize, &Pool)| {
            let change = self.changed.as_ref().and_then(|changed| changed.nodes.get(index));
            let mut findings = change.map_or_else(Vec::new, |change| change.brought.clone());
            let mut present = node::findings(&pool.machine, &self.cluster);
            Waivers::of_pool(&self.options, pool).apply(&mut present);
            present.retain(|finding| !findings.contains(finding));
            findings.append(&mut present);
            api::Pool {
                name: pool.name.clone(),
                group: pool.group.clone(),
                count: pool.count,
                os: pool.machine.os.name().into(),
                kubelet_version: pool.machine.kubelet.version.to_string(),
                readiness: change.map(|change| change.readiness),
                findings: written_findings(&findings),
            }
        };
        let pools = self.cluster.pools.iter().enumerate().map(describe).collect();
        PoolsAnswer { pools, findings: written_findings(&self.cluster.remarks) }
    }
}
