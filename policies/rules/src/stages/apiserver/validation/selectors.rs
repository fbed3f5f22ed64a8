//! Label selectors, and the requirements of node selectors.

use super::errors::Errors;
use super::labels;
use crate::base::names;
use crate::base::prelude::*;
use crate::base::selector::LabelSelector;

pub(super) fn check(selector: &Option<LabelSelector>, field: LazyPath, errors: &mut Errors) {
    let Some(selector) = selector else { return };
    labels::check_labels(&selector.match_labels, &|| path!(field(), matchLabels), errors);
    for (index, requirement) in selector.match_expressions.items().iter().enumerate() {
        let field = || path!(field(), matchExpressions[index]);
        check_requirement(&requirement.key, &requirement.operator, requirement.values.items(), &field, errors);
        check_values(requirement.values.items(), &field, errors);
    }
}

pub(super) fn check_for_nodes(requirement: &v1::NodeSelectorRequirement, field: LazyPath, errors: &mut Errors) {
    let (key, values) = (&requirement.key, requirement.values.items());
    if !matches!(requirement.operator.as_str(), "Gt" | "Lt") {
        return check_requirement(key, &requirement.operator, values, field, errors);
    }
    if values.len() != 1 {
        errors.required(path!(field(), values), "must be specified single value when `operator` is 'Lt' or 'Gt'");
    }
    errors.format(key, names::qualified_name, || path!(field(), key));
}

fn check_requirement(key: &str, operator: &str, values: &[String], field: LazyPath, errors: &mut Errors) {
    match (operator, values.len()) {
        ("In" | "NotIn", 0) => {
            errors.required(path!(field(), values), "must be specified when `operator` is 'In' or 'NotIn'");
        }
        ("Exists" | "DoesNotExist", 1..) => {
            let detail = "may not be specified when `operator` is 'Exists' or 'DoesNotExist'";
            errors.forbidden(path!(field(), values), detail);
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => errors.invalid(path!(field(), operator), operator, "not a valid selector operator"),
    }
    errors.format(key, names::qualified_name, || path!(field(), key));
}

pub(super) fn check_values(values: &[String], requirement: LazyPath, errors: &mut Errors) {
    for (index, value) in values.iter().enumerate() {
        errors.format(value, names::label_value, || path!(requirement(), values[index]));
    }
}
