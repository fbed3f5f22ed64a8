//! The formats of names, and the pod's metadata. Each format returns what is wrong with a value, if anything.

use super::errors::{Area, Errors};
use crate::json;
use crate::pod::Pod;
use crate::prelude::*;
use crate::versions::Release;

pub(super) const AREA: Area = Area::new(
    "invalid-metadata",
    "The API server refuses the pod's name, labels or annotations.",
    "Correct the value. A controller derives pod names and labels from its own name, so that may be too long.",
);

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const MAX_ANNOTATION_BYTES: usize = 256 << 10;

/// Whether `text` starts and ends with an `edge` character and has only those and `inner` ones.
pub(super) fn is_word(text: &str, edge: impl Fn(&u8) -> bool + Copy, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(edge)
        && bytes.last().is_some_and(edge)
        && bytes.iter().all(|byte| edge(byte) || inner.contains(byte))
}

pub(super) fn is_lower_alphanumeric(byte: &u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

pub(super) fn dns_label(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        Some("must be no more than 63 characters")
    } else if is_word(text, is_lower_alphanumeric, b"-") {
        None
    } else if dns_subdomain(text).is_none() {
        Some("must not contain dots")
    } else {
        Some(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
        )
    }
}

pub(super) fn dns_subdomain(text: &str) -> Option<&'static str> {
    if text.len() > 253 {
        return Some("must be no more than 253 characters");
    }
    (!text.split('.').all(|label| is_word(label, is_lower_alphanumeric, b"-"))).then_some(
        "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character",
    )
}

pub(super) fn qualified_name(text: &str) -> Option<&'static str> {
    let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
    if prefix.and_then(dns_subdomain).is_some() {
        Some("prefix part must be a lowercase RFC 1123 subdomain")
    } else if name.len() > 63 {
        Some("name part must be no more than 63 characters")
    } else {
        (!is_word(name, u8::is_ascii_alphanumeric, b"-_.")).then_some(
            "name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
        )
    }
}

pub(super) fn annotation_key(text: &str) -> Option<&'static str> {
    qualified_name(&text.to_ascii_lowercase())
}

pub(crate) fn label_value(text: &str) -> Option<&'static str> {
    if text.len() > 63 {
        return Some("must be no more than 63 characters");
    }
    (!text.is_empty() && !is_word(text, u8::is_ascii_alphanumeric, b"-_.")).then_some(
        "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
    )
}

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
