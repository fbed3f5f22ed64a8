//! CPU requests and limits in a cgroup's units.

use crate::base::prelude::*;
use crate::base::quantity::{self, Milli};
use crate::cluster::Node;
use crate::model::versions::Gate;

const DEFAULT_PERIOD: i128 = 100_000;
const LEAST_SHARES: i128 = 2;
const MOST_SHARES: i128 = 262_144;

pub(super) fn shares(request: Milli) -> i128 {
    (request * 1024 / 1000).clamp(LEAST_SHARES, MOST_SHARES)
}

/// What is left of shares that were written as cgroup v2's coarser weight, and read back.
pub(super) fn shares_through_weight(shares: i128) -> i128 {
    const WEIGHT_STEPS: i128 = 9999;
    let range = MOST_SHARES - LEAST_SHARES;
    (shares - LEAST_SHARES) * WEIGHT_STEPS / range * range / WEIGHT_STEPS + LEAST_SHARES
}

/// The microseconds of each `period` that a limit allows.
pub(super) fn quota(limit: Milli, period: i128) -> i128 {
    (limit * period / 1000).max(1000)
}

pub(super) fn period(node: Node) -> i128 {
    if !node.kubelet.enables(Gate::CustomCPUCFSQuotaPeriod) {
        return DEFAULT_PERIOD;
    }
    microseconds(node.config.cpu_cfs_quota_period.text()).unwrap_or(DEFAULT_PERIOD)
}

/// A period lies between a millisecond and a second, so it has one unit.
fn microseconds(duration: &str) -> Option<i128> {
    let units = [("us", 1), ("µs", 1), ("ms", 1000), ("s", 1_000_000)];
    let (number, unit) = units.into_iter().find_map(|(suffix, unit)| Some((duration.strip_suffix(suffix)?, unit)))?;
    Some(quantity::parse(number)? * unit / 1000).filter(|period| (1000..=1_000_000).contains(period))
}
