//! The formats of names, and the pod's metadata. Each format returns what is wrong with a value, if anything.

use super::errors::{Area, Errors};
use crate::base::json;
pub(super) use crate::base::names::*;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::Release;
use crate::model::{Denial, Rule, Source};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-metadata",
        source: Source::ApiServer,
        summary: "The API server refuses the pod's name, labels or annotations.",
        denial: Denial::IfApiServerIsKnown,
        ..Rule::UNDESCRIBED
    },
    fix: "Correct the value. A controller derives pod names and labels from its own name, so that may be too long.",
};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const MAX_ANNOTATION_BYTES: usize = 256 << 10;

pub(super) fn check_labels(labels: &Option<Labels>, field: &str, errors: &mut Errors) {
    for (key, value) in labels.entries() {
        errors.format(key, qualified_name, || json::child(field, key));
        errors.format(value, label_value, || json::child(field, key));
    }
}

pub(super) fn check(pod: &Pod, _: &Release, errors: &mut Errors) {
    match pod.name() {
        "" => errors.required("metadata.name", "name or generateName is required"),
        name => errors.format(name, dns_subdomain, || "metadata.name".into()),
    }
    errors.format(pod.namespace(), dns_label, || "metadata.namespace".into());
    check_labels(&pod.metadata.labels, "metadata.labels", errors);
    let annotations = pod.metadata.annotations.entries();
    for (key, _) in annotations.clone() {
        errors.format(key, annotation_key, || json::child("metadata.annotations", key));
    }
    if annotations.map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        errors.too_long("metadata.annotations", MAX_ANNOTATION_BYTES);
    }
    let cost = pod.metadata.annotations.entry_of(DELETION_COST);
    if let Some(cost) = cost.filter(|cost| cost.parse::<i32>().is_err()) {
        errors.invalid(json::child("metadata.annotations", DELETION_COST), cost, "must be a 32bit integer");
    }
    let spec = &pod.spec;
    for (index, gate) in spec.readiness_gates.items().iter().enumerate() {
        errors.format(&gate.condition_type, qualified_name, || format!("spec.readinessGates[{index}].conditionType"));
    }
    for (name, field) in [
        (&spec.service_account_name, "spec.serviceAccountName"),
        (&spec.node_name, "spec.nodeName"),
        (&spec.priority_class_name, "spec.priorityClassName"),
        (&spec.runtime_class_name, "spec.runtimeClassName"),
    ] {
        if let Some(name) = name.given() {
            errors.format(name, dns_subdomain, || field.into());
        }
    }
}
