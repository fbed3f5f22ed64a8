//! A Job's completions, which its checks of indexes share.

use core::fmt::Display;

use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::workload::WorkloadObject;
use crate::stages::apiserver::validation::errors::Errors;

/// Refuses a field that only an Indexed Job may have.
pub(super) fn refuse_without_indexes(field: FieldPath, value: &dyn Display, errors: &mut Errors) {
    errors.invalid_value(field, value, "requires indexed completion mode");
    errors.last_depends_on([path!(completionMode)]);
}

/// A Job that gives neither number has one completion. A CronJob's template gets no such default.
pub(super) fn completions(workload: &WorkloadObject) -> Option<i32> {
    let has_default = workload.controller() == Controller::Job && workload.spec.parallelism.is_none();
    workload.spec.completions.or(has_default.then_some(1))
}
