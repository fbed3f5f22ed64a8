//! The metadata of pods and workloads, and the names of what a pod refers to.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use super::annotations;
use super::errors::{Area, Errors};
use super::labels::check_labels;
use crate::base::json::to_value;
use crate::base::names::{self, dns_label, dns_subdomain, qualified_name};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::versions::KubeComponent;
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-metadata",
        source: Source::ApiServer,
        summary: "The API server refuses a name, label, annotation, finalizer or owner reference.",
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
        warning: Warning::Always,
    },
    fix: "Correct the value. A controller derives pod names and labels from its own name, so that may be too long.",
};

const MAX_ANNOTATION_BYTES: usize = 256 << 10;
const STANDARD_FINALIZERS: [&str; 3] = ["kubernetes", "orphan", "foregroundDeletion"];

pub(super) fn check(pod: &Pod, _: &KubeComponent, errors: &mut Errors) {
    if errors.is_of_a_template() {
        check_labels_and_annotations(&pod.metadata, &|| path!(metadata), errors);
    } else {
        match pod.name() {
            "" => errors.required(path!(metadata.name), "name or generateName is required"),
            name => errors.format(name, dns_subdomain, || path!(metadata.name)),
        }
        check_object(&pod.metadata, errors);
    }
    annotations::check(pod, errors);
    let spec = &pod.spec;
    for (index, gate) in spec.readiness_gates.items().iter().enumerate() {
        errors.format(&gate.condition_type, qualified_name, || path!(spec.readinessGates[index].conditionType));
    }
    for (name, field) in [
        (spec.service_account_name.given(), "serviceAccountName"),
        (spec.node_name.given(), "nodeName"),
        (spec.priority_class_name.given(), "priorityClassName"),
        (spec.runtime_class_name.as_deref(), "runtimeClassName"),
    ] {
        if let Some(name) = name {
            errors.format(name, dns_subdomain, || path!(spec).key(field));
        }
    }
}

/// All but the name, whose format differs by kind.
pub(super) fn check_object(metadata: &ObjectMeta, errors: &mut Errors) {
    if let Some(prefix) = metadata.generate_name.given() {
        errors.format(prefix, names::subdomain_prefix, || path!(metadata.generateName));
    }
    if let Some(namespace) = metadata.namespace.given() {
        errors.format(namespace, dns_label, || path!(metadata.namespace));
    }
    check_labels_and_annotations(metadata, &|| path!(metadata), errors);
    check_owners(metadata.owner_references.items(), errors);
    check_finalizers(metadata.finalizers.items(), errors);
}

pub(super) fn check_labels_and_annotations(metadata: &ObjectMeta, field: LazyPath, errors: &mut Errors) {
    check_labels(&metadata.labels, &|| path!(field(), labels), errors);
    let (annotations, map) = (metadata.annotations.entries(), || path!(field(), annotations));
    for (key, _) in annotations.clone() {
        let entry = || map().then(key);
        errors.renaming(&entry, &map).format(key, names::annotation_key, entry);
    }
    if annotations.map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        errors.too_long(map(), MAX_ANNOTATION_BYTES);
    }
}

fn check_owners(owners: &[OwnerReference], errors: &mut Errors) {
    let (list, mut controller) = (|| path!(metadata.ownerReferences), None);
    for (index, workload) in owners.iter().enumerate() {
        let entry = || list().then(index);
        let mut errors = errors.renaming(&entry, &list);
        let version =
            workload.api_version.split_once('/').map_or(workload.api_version.as_str(), |(_, version)| version);
        if version.is_empty() || version.contains('/') {
            errors.invalid(path!(entry(), apiVersion), &workload.api_version, "version must not be empty");
        }
        for (key, value) in [("kind", &workload.kind), ("name", &workload.name), ("uid", &workload.uid)] {
            if value.is_empty() {
                errors.invalid(entry().key(key), "", "must not be empty");
            }
        }
        // The server removes exact repeats first.
        if workload.controller.on() && *controller.get_or_insert(workload) != workload {
            errors.invalid_value(entry(), &to_value(&owners), "Only one reference can have Controller set to true");
        }
    }
}

fn check_finalizers(finalizers: &[String], errors: &mut Errors) {
    let list = || path!(metadata.finalizers);
    for (index, name) in finalizers.iter().enumerate() {
        let entry = || list().then(index);
        errors.renaming(&entry, &list).format(name, qualified_name, entry);
        if !name.contains('/') && !STANDARD_FINALIZERS.contains(&name.as_str()) {
            errors.invalid(entry(), name, "name is neither a standard finalizer name nor is it fully qualified");
        }
    }
    if ["orphan", "foregroundDeletion"].iter().all(|name| finalizers.iter().any(|own| own == name)) {
        let detail = "finalizer orphan and foregroundDeletion cannot be both set";
        errors.invalid_value(list(), &to_value(&finalizers), detail);
    }
}
