//! Node selectors, node affinity, scheduling gates and tolerations.

use super::errors::{Area, Errors};
use super::{labels, selectors, spreading};
use crate::base::names;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::placement::{required_affinity_path, required_terms};
use crate::model::versions::{Gate, KubeComponent, VersionChange};
use crate::model::{Denial, Example, Rule, Source, Warning};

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
        warning: Warning::Always,
    },
    fix: "Correct the field as the message says.",
};

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let spec = &pod.spec;
    labels::check_labels(&spec.node_selector, &|| path!(spec.nodeSelector), errors);
    check_node_affinity(pod, api, errors);
    spreading::check(pod, api, errors);
    check_scheduling_gates(spec, errors);
    if spec.preemption_policy.as_deref() == Some("") {
        errors.required(path!(spec.preemptionPolicy), "");
    }
    errors.one_of(spec.preemption_policy.given(), &["PreemptLowerPriority", "Never"], || path!(spec.preemptionPolicy));
    let may_compare = api.enables(Gate::TaintTolerationComparisonOperators);
    for (index, toleration) in spec.tolerations.items().iter().enumerate() {
        check_toleration(toleration, may_compare, &|| path!(spec.tolerations[index]), errors);
    }
}

fn check_scheduling_gates(spec: &v1::PodSpec, errors: &mut Errors) {
    let (gates, mut seen) = (spec.scheduling_gates.items(), BTreeSet::new());
    if spec.node_name.given().is_some() && !gates.is_empty() && !errors.is_of_a_template() {
        errors.forbidden(path!(spec.nodeName), "cannot be set until all schedulingGates have been cleared");
    }
    for (index, gate) in gates.iter().enumerate() {
        errors.format(&gate.name, names::qualified_name, || path!(spec.schedulingGates[index]));
        if !seen.insert(&gate.name) {
            errors.duplicate(path!(spec.schedulingGates[index]), &gate.name);
        }
    }
}

fn check_node_affinity(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let terms = || path!(required_affinity_path(), nodeSelectorTerms);
    if required_terms(pod).is_some_and(<[_]>::is_empty) {
        errors.required(terms(), "must have at least one node selector term");
    }
    for (index, term) in required_terms(pod).unwrap_or_default().iter().enumerate() {
        check_term(term, api.has(VersionChange::AffinityValuesAreValidated), &|| terms().then(index), errors);
    }
    let affinity = pod.spec.affinity.iter().filter_map(|affinity| affinity.node_affinity.as_ref());
    let preferred = affinity.flat_map(|it| it.preferred_during_scheduling_ignored_during_execution.items());
    for (index, term) in preferred.enumerate() {
        let field = || path!(spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[index]);
        spreading::check_weight(term.weight, &field, errors);
        check_term(&term.preference, false, &|| path!(field(), preference), errors);
    }
}

fn check_term(term: &v1::NodeSelectorTerm, checks_values: bool, field: LazyPath, errors: &mut Errors) {
    for (index, requirement) in term.match_expressions.items().iter().enumerate() {
        let field = || path!(field(), matchExpressions[index]);
        selectors::check_for_nodes(requirement, &field, errors);
        if checks_values {
            selectors::check_values(requirement.values.items(), &field, errors);
        }
    }
    for (index, requirement) in term.match_fields.items().iter().enumerate() {
        check_field(requirement, &|| path!(field(), matchFields[index]), errors);
    }
}

fn check_field(requirement: &v1::NodeSelectorRequirement, field: LazyPath, errors: &mut Errors) {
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

pub(super) fn check_toleration(toleration: &v1::Toleration, may_compare: bool, field: LazyPath, errors: &mut Errors) {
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
        "Gt" | "Lt" if may_compare => {}
        other => errors.one_of(Some(other), &["Equal", "Exists"], || path!(field(), operator)),
    }
    errors
        .one_of(toleration.effect.given(), &["NoSchedule", "PreferNoSchedule", "NoExecute"], || path!(field(), effect));
}
