//! The formats of names, and the pod's metadata. Each format returns what is wrong with a value, if anything.

use super::Field;
use super::errors::{Area, Errors};
pub(super) use crate::base::names::*;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Release;
use crate::model::{Denial, Example, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-metadata",
        source: Source::ApiServer,
        summary: "The API server refuses the pod's name, labels or annotations.",
        help: "
            Names, labels and annotation keys have fixed formats and lengths. For a Pod or a built-in workload,
            `kubectl apply` fails with the message that the finding shows. A controller also derives labels and names
            from the workload's name. If one of those is too long, the workload is applied and only a FailedCreate
            event tells, so shorten its name.
        ",
        example: Example::pod(
            "
            serviceAccountName: Web_Account  # wrong
            serviceAccountName: web-account  # right
            containers:
              - name: app
                image: nginx
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidatePodCreate"),
        denial: Denial::IfApiServerIsKnown,
    },
    fix: "Correct the value. A controller derives pod names and labels from its own name, so that may be too long.",
};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const MAX_ANNOTATION_BYTES: usize = 256 << 10;

pub(super) fn check_labels(labels: &Option<Labels>, field: Field, errors: &mut Errors) {
    for (key, value) in labels.entries() {
        errors.format(key, qualified_name, || field().then(key));
        errors.format(value, label_value, || field().then(key));
    }
}

pub(super) fn check(pod: &Pod, _: &Release, errors: &mut Errors) {
    match pod.name() {
        "" => errors.required(path!(metadata.name), "name or generateName is required"),
        name => errors.format(name, dns_subdomain, || path!(metadata.name)),
    }
    errors.format(pod.namespace(), dns_label, || path!(metadata.namespace));
    check_labels(&pod.metadata.labels, &|| path!(metadata.labels), errors);
    let annotations = pod.metadata.annotations.entries();
    for (key, _) in annotations.clone() {
        errors.format(key, annotation_key, || path!(metadata.annotations[key]));
    }
    if annotations.map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        errors.too_long(path!(metadata.annotations), MAX_ANNOTATION_BYTES);
    }
    let cost = pod.metadata.annotations.entry_of(DELETION_COST);
    if let Some(cost) = cost.filter(|cost| cost.parse::<i32>().is_err()) {
        errors.invalid(path!(metadata.annotations[DELETION_COST]), cost, "must be a 32bit integer");
    }
    let spec = &pod.spec;
    for (index, gate) in spec.readiness_gates.items().iter().enumerate() {
        errors.format(&gate.condition_type, qualified_name, || path!(spec.readinessGates[index].conditionType));
    }
    for (name, field) in [
        (&spec.service_account_name, "serviceAccountName"),
        (&spec.node_name, "nodeName"),
        (&spec.priority_class_name, "priorityClassName"),
        (&spec.runtime_class_name, "runtimeClassName"),
    ] {
        if let Some(name) = name.given() {
            errors.format(name, dns_subdomain, || path!(spec).key(field));
        }
    }
}
