//! Whether a workload's selector matches its template's labels.

use crate::base::json::to_value;
use crate::base::prelude::*;
use crate::base::selector;
use crate::model::controller::Controller;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;
use crate::stages::apiserver::validation::errors::Errors;
use crate::stages::apiserver::validation::{metadata, selectors};

pub(super) fn check_match(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    let labels = &template.metadata.labels;
    let Some(selector) = &workload.selector else { return };
    // A selector that does not parse has an error of its own.
    let mut own_errors = Vec::new();
    selectors::check(
        &workload.selector,
        &FieldPath::default,
        &mut Errors::new(&metadata::AREA, &FieldPath::ROOT, &mut own_errors),
    );
    let is_parsed = own_errors.is_empty() || workload.controller() == Controller::ReplicationController;
    if is_parsed && !selector::matches(selector, |key| labels.entry_of(key)) {
        refuse_labels(workload, template, errors);
    }
}

pub(super) fn refuse_labels(workload: &WorkloadObject, template: &Pod, errors: &mut Errors) {
    let (field, labels) = (path!(workload.source.template, metadata.labels), to_value(&template.metadata.labels));
    errors.invalid_value(field, &labels, "`selector` does not match template `labels`");
    errors.last_depends_on([path!(labels), path!(selector)]);
    errors.fix_last(|_| "Give the template every label that the selector asks for.".into());
}
