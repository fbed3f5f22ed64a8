//! A Job's completions, which its checks of indexes share.

use crate::model::controller::Controller;
use crate::model::workload::WorkloadObject;

pub(super) const NEEDS_INDEXES: &str = "requires indexed completion mode";

/// A Job that gives neither number has one completion. A CronJob's template gets no such default.
pub(super) fn completions(workload: &WorkloadObject) -> Option<i32> {
    let has_default = workload.controller() == Controller::Job && workload.spec.parallelism.is_none();
    workload.spec.completions.or(has_default.then_some(1))
}
