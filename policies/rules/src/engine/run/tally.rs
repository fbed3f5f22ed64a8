//! What `judge` hands to `finish`. Hosts carry it and do not read it.

use podfate_api::{ClusterPools, Finding, Standing};
use serde::{Deserialize, Serialize};

use super::gaps::Coverage;
use crate::base::prelude::*;
use crate::engine::waivers::Use;

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tally {
    pub cluster: usize,
    /// Whether a change was judged, which need not touch a workload.
    pub is_of_a_change: bool,
    pub rows: Vec<(usize, Counted)>,
    pub waived: BTreeSet<Use>,
    pub coverage: Coverage,
    pub pools: Option<ClusterPools>,
}

/// What one cluster made of one object.
#[derive(Deserialize, Serialize)]
pub(super) enum Counted {
    /// A workload's standing, whether it reaches a pool, and its findings that are waived or known.
    Workload(Standing, bool, Vec<Finding>),
    /// The kind of an object that makes no pod.
    Skipped(String),
    Unreadable,
}
