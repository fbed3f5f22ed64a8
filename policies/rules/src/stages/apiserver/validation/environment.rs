//! Environment variables and their sources.

use super::errors::{Area, Errors};
use crate::base::prelude::*;
use crate::base::{names, near_miss, quantity};
use crate::model::pod::resources::is_huge_pages;
use crate::model::pod::{Pod, subscript};
use crate::model::versions::{Gate, KubeComponent};
use crate::model::{Denial, Example, Rule, Source, Warning};

pub(super) static AREA: Area = Area {
    rule: Rule {
        id: "invalid-environment",
        source: Source::ApiServer,
        summary: "The API server refuses an environment variable's name or source.",
        help: "
            A variable takes either a `value` or exactly one source, and the downward API offers only some fields of
            the pod. For a Pod or a built-in workload, `kubectl apply` fails with the message that the finding shows.
            Correct the field that it names.
        ",
        example: Example::pod(
            "
            containers:
              - name: app
                image: nginx
                env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.node}}}]  # wrong
                env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]  # right
            ",
        ),
        upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidateEnv"),
        denial: Denial::IfApiServerIsKnown,
        warning: Warning::Always,
    },
    fix: "Correct the variable as the message says.",
};

const FIELD_PATHS: &[&str] = &[
    "metadata.name",
    "metadata.namespace",
    "metadata.uid",
    "spec.nodeName",
    "spec.serviceAccountName",
    "status.hostIP",
    "status.hostIPs",
    "status.podIP",
    "status.podIPs",
];
/// The fields that the downward API knows, but gives to no variable.
const OTHER_LABELS: &[&str] =
    &["metadata.annotations", "metadata.labels", "spec.restartPolicy", "spec.schedulerName", "status.phase"];
const ONLY_ONE: &str = "may not have more than one field specified at a time";
const RESOURCES: &[&str] = &[
    "limits.cpu",
    "limits.ephemeral-storage",
    "limits.memory",
    "requests.cpu",
    "requests.ephemeral-storage",
    "requests.memory",
];
const BYTE_DIVISORS: &[&str] = &["1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"];

fn is_key(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
        && text != "."
        && !text.starts_with("..")
}

fn strict_name(name: &str) -> Option<&'static str> {
    (!is_key(name) || name.starts_with(|c: char| c.is_ascii_digit())).then_some(
        "a valid environment variable name must consist of alphabetic characters, digits, '_', '-', or '.', and must not start with a digit",
    )
}

fn relaxed_name(name: &str) -> Option<&'static str> {
    name.bytes()
        .any(|byte| byte == b'=' || !(b' '..=b'~').contains(&byte))
        .then_some("a valid environment variable name must consist only of printable ASCII characters other than '='")
}

pub(super) fn check(pod: &Pod, api: &KubeComponent, errors: &mut Errors) {
    let name_format = if api.enables(Gate::RelaxedEnvironmentVariableValidation) { relaxed_name } else { strict_name };
    for container in pod.containers() {
        for (index, variable) in container.env.items().iter().enumerate() {
            let field = || path!(container.path(), env[index]);
            match variable.name.as_str() {
                "" => errors.required(path!(field(), name), ""),
                name => errors.format(name, name_format, || path!(field(), name)),
            }
            if let Some(from) = &variable.value_from {
                check_source(pod, from, variable.value.given().is_some(), &|| path!(field(), valueFrom), errors);
            }
        }
        for (index, from) in container.env_from.items().iter().enumerate() {
            let (field, list) = (|| path!(container.path(), envFrom[index]), || path!(container.path(), envFrom));
            errors.format(from.prefix.text(), name_format, || path!(field(), prefix));
            match (&from.config_map_ref, &from.secret_ref) {
                (Some(source), None) => {
                    errors.require_format(&source.name, names::subdomain_prefix, || path!(field(), configMapRef.name));
                }
                (None, Some(source)) => {
                    errors.require_format(&source.name, names::subdomain_prefix, || path!(field(), secretRef.name));
                }
                (None, None) => {
                    let detail = "must specify one of: `configMapRef` or `secretRef`";
                    errors.renaming(&field, &list).invalid(field(), "", detail);
                }
                _ => errors.renaming(&field, &list).invalid(field(), "", ONLY_ONE),
            }
        }
    }
}

fn check_source(pod: &Pod, from: &v1::EnvVarSource, has_value: bool, field: LazyPath, errors: &mut Errors) {
    let config_map = from.config_map_key_ref.as_ref().map(|source| ("configMapKeyRef", &source.name, &source.key));
    let secret = from.secret_key_ref.as_ref().map(|source| ("secretKeyRef", &source.name, &source.key));
    let others = [from.field_ref.is_some(), from.resource_field_ref.is_some(), from.file_key_ref.is_some()];
    match others.into_iter().chain([config_map.is_some(), secret.is_some()]).filter(|it| *it).count() {
        0 => {
            let detail = "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`";
            errors.invalid(field(), "", detail);
        }
        _ if has_value => errors.invalid(field(), "", "may not be specified when `value` is not empty"),
        1 => {}
        _ => errors.invalid(field(), "", ONLY_ONE),
    }
    for (kind, name, key) in config_map.into_iter().chain(secret) {
        errors.format(name, names::dns_subdomain, || path!(field().key(kind), name));
        errors.require_format(key, config_key, || path!(field().key(kind), key));
    }
    if let Some(selector) = &from.field_ref {
        check_field_ref(selector, FIELD_PATHS, &|| path!(field(), fieldRef), errors);
    }
    if let Some(selector) = &from.resource_field_ref {
        check_resource_ref(selector, &|| path!(field(), resourceFieldRef), errors);
    }
    if let Some(selector) = &from.file_key_ref {
        check_file_ref(pod, selector, &|| path!(field(), fileKeyRef), errors);
    }
}

pub(super) fn config_key(key: &str) -> Option<&'static str> {
    if key.len() > 253 {
        return Some("must be no more than 253 characters");
    }
    (!is_key(key)).then_some("a valid config key must consist of alphanumeric characters, '-', '_' or '.'")
}

pub(super) fn check_field_ref(
    selector: &v1::ObjectFieldSelector,
    supported: &[&str],
    field: LazyPath,
    errors: &mut Errors,
) {
    let (path, at_path) = (selector.field_path.as_str(), || path!(field(), fieldPath));
    let mut unconvertible =
        |why: String| errors.invalid(at_path(), path, &format!("error converting fieldPath: {why}"));
    match (selector.api_version.given().unwrap_or("v1"), subscript(path)) {
        _ if path.is_empty() => errors.required(at_path(), ""),
        ("v1", Some(("metadata.labels", key))) => errors.format(key, names::qualified_name, field),
        ("v1", Some(("metadata.annotations", key))) => errors.format(key, names::annotation_key, field),
        ("v1", Some(_)) => unconvertible(format!("field label does not support subscript: {path}")),
        ("v1", None) if path == "spec.host" => errors.one_of(Some("spec.nodeName"), supported, at_path),
        ("v1", None) if FIELD_PATHS.contains(&path) || OTHER_LABELS.contains(&path) => {
            errors.one_of(Some(path), supported, at_path);
        }
        ("v1", None) => {
            unconvertible(format!("field label not supported: {path}"));
            errors.fix_last(|_| match near_miss::nearest(path, supported.iter().copied()) {
                Some(meant) => format!("Did you mean {meant}?"),
                None => format!("Use one of {}.", supported.join(", ")),
            });
        }
        (version, _) => unconvertible(format!("unsupported pod version: {version}")),
    }
}

pub(super) fn check_resource_ref(selector: &v1::ResourceFieldSelector, field: LazyPath, errors: &mut Errors) {
    let resource = selector.resource.as_str();
    let name = resource.strip_prefix("limits.").or(resource.strip_prefix("requests.")).unwrap_or_default();
    if resource.is_empty() {
        return errors.required(path!(field(), resource), "");
    }
    if !is_huge_pages(name) && !RESOURCES.contains(&resource) {
        return errors.unsupported(path!(field(), resource), resource, RESOURCES);
    }
    let Some(divisor) = selector.divisor.as_ref().filter(|divisor| quantity::milli(divisor) != 0) else { return };
    let allowed = if name == "cpu" { &["1m", "1"] } else { BYTE_DIVISORS };
    if !allowed.contains(&quantity::canonical(divisor).as_str()) {
        let listed = allowed.join(if name == "cpu" { " and " } else { ", " });
        let detail = format!("only divisor's values {listed} are supported with the {name} resource");
        errors.invalid(path!(field(), divisor), resource, &detail);
    }
}

fn check_file_ref(pod: &Pod, selector: &v1::FileKeySelector, field: LazyPath, errors: &mut Errors) {
    errors.require_format(&selector.key, relaxed_name, || path!(field(), key));
    errors.require_format(&selector.path, super::paths::backstep, || path!(field(), path));
    match pod.volume(&selector.volume_name) {
        None => errors.not_found(path!(field(), volumeName), &selector.volume_name, "volumes"),
        Some(volume) if volume.empty_dir.is_none() => {
            errors.invalid(path!(field(), volumeName), &volume.name, "referenced volume must be of type emptyDir");
        }
        Some(_) => {}
    }
}
