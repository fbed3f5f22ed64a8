//! `pools`: the groups of like nodes.

use serde::Serialize;

use super::Arguments;
use crate::base::InputError;
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::engine::pools::PoolReport;
use crate::model::Finding;

#[derive(Serialize)]
pub(super) struct Answer {
    pools: Vec<PoolReport>,
    /// What is wrong with the cluster's description, and belongs to no pool.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<Finding>,
}

pub(super) fn call(fleet: &Fleet, _: &Arguments) -> Result<Answer, InputError> {
    Ok(Answer { pools: fleet.pool_reports(), findings: fleet.cluster.remarks.clone() })
}
