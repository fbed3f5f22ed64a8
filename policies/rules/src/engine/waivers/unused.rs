//! The configured waivers that covered no finding.

use podfate_api::{UnusedWaiver, Waiver};
use serde::{Deserialize, Serialize};

use super::configured::{covers, ended};
use crate::base::prelude::*;
use crate::engine::options::Options;
use crate::engine::workload_id::WorkloadId;

/// A finding that a waiver covered.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub(in crate::engine) struct Use {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub rule: String,
    pub policy: Option<String>,
}

/// The configured waivers that covered nothing.
pub(in crate::engine) fn unused(options: &Options, uses: &[Use]) -> Vec<UnusedWaiver> {
    let mut used = BTreeSet::new();
    for Use { kind, namespace, name, rule, policy } in uses {
        let id = WorkloadId { kind, namespace, name };
        used.extend(
            options.waivers.of(&id).filter(|(_, it)| covers(&it.rule, rule, policy.as_deref())).map(|(index, _)| index),
        );
    }
    let unused = |(index, waiver): (usize, &Waiver)| {
        let expired = ended(waiver, options.now.as_ref()).map(|day| day.to_string());
        (expired.is_some() || !used.contains(&index)).then(|| UnusedWaiver {
            index,
            rule: waiver.rule.clone(),
            expired,
        })
    };
    options.waivers.all.iter().enumerate().filter_map(unused).collect()
}
