//! Environment variables and their sources.

use super::errors::{Area, Errors};
use super::{Field, names};
use crate::base::prelude::*;
use crate::base::quantity;
use crate::model::pod::Pod;
use crate::model::pod::resources::is_huge_pages;
use crate::model::pod::subscript;
use crate::model::versions::{Gate, Release};
use crate::model::{Denial, Example, Rule, Source};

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

pub(super) fn check(pod: &Pod, api: &Release, errors: &mut Errors) {
    let name_format = if api.enables(Gate::RelaxedEnvironmentVariableValidation) { relaxed_name } else { strict_name };
    for slot in pod.containers() {
        for (index, variable) in slot.env.items().iter().enumerate() {
            let field = || path!(slot.path(), env[index]);
            match variable.name.as_str() {
                "" => errors.required(path!(field(), name), ""),
                name => errors.format(name, name_format, || path!(field(), name)),
            }
            if let Some(from) = &variable.value_from {
                check_source(from, variable.value.given().is_some(), &|| path!(field(), valueFrom), errors);
            }
        }
        for (index, from) in slot.env_from.items().iter().enumerate() {
            let field = || path!(slot.path(), envFrom[index]);
            errors.format(from.prefix.text(), name_format, || path!(field(), prefix));
            match (&from.config_map_ref, &from.secret_ref) {
                (Some(source), None) => {
                    errors.format(&source.name, names::dns_subdomain, || path!(field(), configMapRef.name))
                }
                (None, Some(source)) => {
                    errors.format(&source.name, names::dns_subdomain, || path!(field(), secretRef.name))
                }
                (None, None) => errors.invalid(field(), "", "must specify one of: `configMapRef` or `secretRef`"),
                _ => errors.invalid(field(), "", "may not have more than one field specified at a time"),
            }
        }
    }
}

fn check_source(from: &v1::EnvVarSource, has_value: bool, field: Field, errors: &mut Errors) {
    let config_map = from.config_map_key_ref.as_ref().map(|source| ("configMapKeyRef", &source.name, &source.key));
    let secret = from.secret_key_ref.as_ref().map(|source| ("secretKeyRef", &source.name, &source.key));
    let others = [from.field_ref.is_some(), from.resource_field_ref.is_some(), from.file_key_ref.is_some()];
    match others.into_iter().chain([config_map.is_some(), secret.is_some()]).filter(|it| *it).count() {
        0 => errors.invalid(
            field(),
            "",
            "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        ),
        _ if has_value => errors.invalid(field(), "", "may not be specified when `value` is not empty"),
        1 => {}
        _ => errors.invalid(field(), "", "may not have more than one field specified at a time"),
    }
    for (kind, name, key) in config_map.into_iter().chain(secret) {
        errors.format(name, names::dns_subdomain, || path!(field().key(kind), name));
        if key.is_empty() {
            errors.required(path!(field().key(kind), key), "");
        } else if !is_key(key) {
            errors.invalid(
                path!(field().key(kind), key),
                key,
                "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
            );
        }
    }
    if let Some(path) = from.field_ref.as_ref().map(|selector| selector.field_path.as_str()) {
        match subscript(path) {
            Some(("metadata.labels", key)) => errors.format(key, names::qualified_name, || path!(field(), fieldRef)),
            Some(("metadata.annotations", key)) => {
                errors.format(key, names::annotation_key, || path!(field(), fieldRef))
            }
            _ if path == "spec.host" => {}
            _ => errors.one_of(Some(path), FIELD_PATHS, || path!(field(), fieldRef.fieldPath)),
        }
    }
    if let Some(selector) = &from.resource_field_ref {
        let resource = selector.resource.as_str();
        if !matches!(resource.split_once('.'), Some(("limits" | "requests", name)) if is_huge_pages(name)) {
            errors.one_of(Some(resource), RESOURCES, || path!(field(), resourceFieldRef.resource));
        }
        let allowed = if resource.ends_with(".cpu") { &["1m", "1"] } else { BYTE_DIVISORS };
        let divisor = selector.divisor.as_ref().map(quantity::milli).filter(|divisor| *divisor != 0);
        if divisor.is_some() && !allowed.iter().any(|text| quantity::parse(text) == divisor) {
            let detail = format!("only divisor's values {} are supported with this resource", allowed.join(", "));
            errors.invalid(path!(field(), resourceFieldRef.divisor), resource, &detail);
        }
    }
}
