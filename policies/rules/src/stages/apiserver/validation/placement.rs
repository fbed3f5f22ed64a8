//! Node selectors, required node affinity and tolerations.

use super::errors::{Area, Errors};
use super::{Field, names, spreading};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::placement::{required_affinity_path, required_terms};
use crate::model::versions::{Change, Gate, Release};
use crate::model::{Denial, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-placement",
        source: Source::ApiServer,
        summary: "The API server refuses a node selector, an affinity term, a spread constraint or a toleration.",
        denial: Denial::IfApiServerIsKnown,
        ..Rule::UNDESCRIBED
    },
    fix: "Correct the field as the message says.",
};

pub(super) fn check(pod: &Pod, api: &Release, errors: &mut Errors) {
    names::check_labels(&pod.spec.node_selector, "spec.nodeSelector", errors);
    spreading::check(pod, errors);
    let required_field = required_affinity_path();
    if pod.spec.node_name.given().is_some() && !pod.spec.scheduling_gates.items().is_empty() {
        errors.forbidden("spec.nodeName", "cannot be set until all schedulingGates have been cleared");
    }
    if required_terms(pod).is_some_and(<[_]>::is_empty) {
        errors.required(format!("{required_field}.nodeSelectorTerms"), "must have at least one node selector term");
    }
    for (position, term) in required_terms(pod).unwrap_or_default().iter().enumerate() {
        let at = |list: &str, index: usize, below: &str| {
            format!("{required_field}.nodeSelectorTerms[{position}].{list}[{index}].{below}")
        };
        for (index, requirement) in term.match_expressions.items().iter().enumerate() {
            check_expression(requirement, api, &|below| at("matchExpressions", index, below), errors);
        }
        for (index, requirement) in term.match_fields.items().iter().enumerate() {
            check_field(requirement, &|below| at("matchFields", index, below), errors);
        }
    }
    for (index, toleration) in pod.spec.tolerations.items().iter().enumerate() {
        check_toleration(toleration, api, &|below| format!("spec.tolerations[{index}].{below}"), errors);
    }
}

fn check_expression(requirement: &v1::NodeSelectorRequirement, api: &Release, field: Field, errors: &mut Errors) {
    let values = requirement.values.items();
    match (requirement.operator.as_str(), values.len()) {
        ("In" | "NotIn", 0) => errors.required(field("values"), "must be specified when `operator` is 'In' or 'NotIn'"),
        ("Exists" | "DoesNotExist", 1..) => {
            errors.forbidden(field("values"), "may not be specified when `operator` is 'Exists' or 'DoesNotExist'")
        }
        ("Gt" | "Lt", 0 | 2..) => {
            errors.required(field("values"), "must be specified single value when `operator` is 'Lt' or 'Gt'")
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt", _) => {}
        (operator, _) => errors.invalid(field("operator"), operator, "not a valid selector operator"),
    }
    errors.format(&requirement.key, names::qualified_name, || field("key"));
    for (index, value) in values.iter().enumerate().filter(|_| api.has(Change::AffinityValuesAreValidated)) {
        errors.format(value, names::label_value, || field(&format!("values[{index}]")));
    }
}

fn check_field(requirement: &v1::NodeSelectorRequirement, field: Field, errors: &mut Errors) {
    match (requirement.operator.as_str(), requirement.values.items()) {
        ("In" | "NotIn", [name]) => errors.format(name, names::dns_subdomain, || field("values[0]")),
        ("In" | "NotIn", _) => {
            errors.required(
                field("values"),
                "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
            );
        }
        (operator, _) => errors.invalid(field("operator"), operator, "not a valid selector operator"),
    }
    if requirement.key != "metadata.name" {
        errors.invalid(field("key"), &requirement.key, "not a valid field selector key");
    }
}

fn check_toleration(toleration: &v1::Toleration, api: &Release, field: Field, errors: &mut Errors) {
    let (operator, value, effect) = (toleration.operator.text(), toleration.value.text(), toleration.effect.text());
    match toleration.key.given() {
        Some(key) => errors.format(key, names::qualified_name, || field("key")),
        None if operator == "Exists" => {}
        None => {
            let detail = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
            errors.invalid(field("operator"), operator, detail);
        }
    }
    if toleration.toleration_seconds.is_some() && effect != "NoExecute" {
        errors.invalid(field("effect"), effect, "effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    match operator {
        "Equal" | "" => errors.format(value, names::label_value, || field("operator")),
        "Exists" if !value.is_empty() => {
            errors.invalid(field("operator"), value, "value must be empty when `operator` is 'Exists'")
        }
        "Gt" | "Lt" if api.enables(Gate::TaintTolerationComparisonOperators) => {}
        other => errors.one_of(Some(other), &["Equal", "Exists"], || field("operator")),
    }
    errors.one_of(toleration.effect.given(), &["NoSchedule", "PreferNoSchedule", "NoExecute"], || field("effect"));
}
