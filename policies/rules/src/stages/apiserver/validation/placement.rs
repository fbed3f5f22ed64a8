//! Node selectors, required node affinity and tolerations.

use super::errors::{Area, Errors};
use super::{Field, names, spreading};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::placement::{required_affinity_path, required_terms};
use crate::model::versions::{Change, Gate, Release};
use crate::model::{Denial, Example, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-placement",
        source: Source::ApiServer,
        summary: "The API server refuses a node selector, an affinity term, a spread constraint or a toleration.",
        help: "
            Selectors, affinity terms and tolerations use the formats of labels, and each operator takes a certain
            number of values. For a Pod or a built-in workload, `kubectl apply` fails with the message that the
            finding shows. Correct the field that it names.
        ",
        example: Example::pod(
            "
            tolerations: [{key: gpu, operator: Exists, value: 'true'}]  # wrong
            tolerations: [{key: gpu, operator: Exists}]  # right
            containers:
              - name: app
                image: nginx
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidateTolerations"),
        denial: Denial::IfApiServerIsKnown,
    },
    fix: "Correct the field as the message says.",
};

pub(super) fn check(pod: &Pod, api: &Release, errors: &mut Errors) {
    names::check_labels(&pod.spec.node_selector, &|| path!(spec.nodeSelector), errors);
    spreading::check(pod, errors);
    if pod.spec.node_name.given().is_some() && !pod.spec.scheduling_gates.items().is_empty() {
        errors.forbidden(path!(spec.nodeName), "cannot be set until all schedulingGates have been cleared");
    }
    if required_terms(pod).is_some_and(<[_]>::is_empty) {
        errors
            .required(path!(required_affinity_path(), nodeSelectorTerms), "must have at least one node selector term");
    }
    for (position, term) in required_terms(pod).unwrap_or_default().iter().enumerate() {
        let at = || path!(required_affinity_path(), nodeSelectorTerms[position]);
        for (index, requirement) in term.match_expressions.items().iter().enumerate() {
            check_expression(requirement, api, &|| path!(at(), matchExpressions[index]), errors);
        }
        for (index, requirement) in term.match_fields.items().iter().enumerate() {
            check_field(requirement, &|| path!(at(), matchFields[index]), errors);
        }
    }
    for (index, toleration) in pod.spec.tolerations.items().iter().enumerate() {
        check_toleration(toleration, api, &|| path!(spec.tolerations[index]), errors);
    }
}

fn check_expression(requirement: &v1::NodeSelectorRequirement, api: &Release, field: Field, errors: &mut Errors) {
    let values = requirement.values.items();
    match (requirement.operator.as_str(), values.len()) {
        ("In" | "NotIn", 0) => {
            errors.required(path!(field(), values), "must be specified when `operator` is 'In' or 'NotIn'")
        }
        ("Exists" | "DoesNotExist", 1..) => errors
            .forbidden(path!(field(), values), "may not be specified when `operator` is 'Exists' or 'DoesNotExist'"),
        ("Gt" | "Lt", 0 | 2..) => {
            errors.required(path!(field(), values), "must be specified single value when `operator` is 'Lt' or 'Gt'")
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt", _) => {}
        (operator, _) => errors.invalid(path!(field(), operator), operator, "not a valid selector operator"),
    }
    errors.format(&requirement.key, names::qualified_name, || path!(field(), key));
    if !api.has(Change::AffinityValuesAreValidated) {
        return;
    }
    for (index, value) in values.iter().enumerate() {
        errors.format(value, names::label_value, || path!(field(), values[index]));
    }
}

fn check_field(requirement: &v1::NodeSelectorRequirement, field: Field, errors: &mut Errors) {
    match (requirement.operator.as_str(), requirement.values.items()) {
        ("In" | "NotIn", [name]) => errors.format(name, names::dns_subdomain, || path!(field(), values[0])),
        ("In" | "NotIn", _) => {
            errors.required(
                path!(field(), values),
                "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
            );
        }
        (operator, _) => errors.invalid(path!(field(), operator), operator, "not a valid selector operator"),
    }
    if requirement.key != "metadata.name" {
        errors.invalid(path!(field(), key), &requirement.key, "not a valid field selector key");
    }
}

fn check_toleration(toleration: &v1::Toleration, api: &Release, field: Field, errors: &mut Errors) {
    let (operator, value, effect) = (toleration.operator.text(), toleration.value.text(), toleration.effect.text());
    match toleration.key.given() {
        Some(key) => errors.format(key, names::qualified_name, || path!(field(), key)),
        None if operator == "Exists" => {}
        None => {
            let detail = "operator must be Exists when `key` is empty, which means \"match all values and all keys\"";
            errors.invalid(path!(field(), operator), operator, detail);
        }
    }
    if toleration.toleration_seconds.is_some() && effect != "NoExecute" {
        errors.invalid(path!(field(), effect), effect, "effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    match operator {
        "Equal" | "" => errors.format(value, names::label_value, || path!(field(), operator)),
        "Exists" if !value.is_empty() => {
            errors.invalid(path!(field(), operator), value, "value must be empty when `operator` is 'Exists'")
        }
        "Gt" | "Lt" if api.enables(Gate::TaintTolerationComparisonOperators) => {}
        other => errors.one_of(Some(other), &["Equal", "Exists"], || path!(field(), operator)),
    }
    errors
        .one_of(toleration.effect.given(), &["NoSchedule", "PreferNoSchedule", "NoExecute"], || path!(field(), effect));
}
