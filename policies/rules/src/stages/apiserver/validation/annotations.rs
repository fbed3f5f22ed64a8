//! The annotations of a pod that the API server reads.

use super::errors::Errors;
use super::{paths, placement};
use crate::base::json;
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::security::{SECCOMP_CONTAINER_ANNOTATION, SECCOMP_POD_ANNOTATION};

const DELETION_COST: &str = "controller.kubernetes.io/pod-deletion-cost";
const MIRROR: &str = "kubernetes.io/config.mirror";
const TOLERATIONS: &str = "scheduler.alpha.kubernetes.io/tolerations";

pub(super) fn check(pod: &Pod, errors: &mut Errors) {
    for (key, value) in pod.metadata.annotations.entries() {
        let field = || path!(metadata.annotations[key]);
        match key.as_str() {
            DELETION_COST if !is_plain_integer(value) => errors.invalid(field(), value, "must be a 32bit integer"),
            MIRROR if pod.spec.node_name.given().is_none() && !pod.is_from_static_source() => {
                errors.invalid(field(), value, "must set spec.nodeName if mirror pod annotation is set");
            }
            TOLERATIONS if !value.is_empty() => check_tolerations(value, errors),
            _ => {}
        }
    }
}

fn is_plain_integer(text: &str) -> bool {
    text.parse::<i32>().is_ok() && !text.starts_with('+') && (text == "0" || !text.starts_with('0'))
}

fn check_tolerations(text: &str, errors: &mut Errors) {
    let (field, map) = (|| path!(metadata.annotations[TOLERATIONS]), || path!(metadata.annotations));
    match json::parse(text).and_then(|value| json::read::<Vec<v1::Toleration>>(&value, FieldPath::ROOT)) {
        Ok(tolerations) => tolerations.iter().for_each(|it| placement::check_toleration(it, false, &field, errors)),
        Err(error) => errors.renaming(&field, &map).invalid(field(), TOLERATIONS, &error.message),
    }
}

/// Checks the seccomp annotations. They have no effect, but must name a profile, and the same one as the field.
pub(super) fn check_seccomp(pod: &Pod, errors: &mut Errors) {
    for (key, value) in pod.metadata.annotations.entries() {
        let name = key.strip_prefix(SECCOMP_CONTAINER_ANNOTATION);
        if name.is_none() && key != SECCOMP_POD_ANNOTATION {
            continue;
        }
        let (field, reported) =
            (|| path!(metadata.annotations[key]), || path!(metadata).then(&format!("annotations.{key}")));
        let mut at_annotation = errors.renaming(&field, &reported);
        match value.strip_prefix("localhost/") {
            Some(file) => at_annotation.format(file, paths::descending, field),
            None if seccomp_type(value).is_some() => {}
            None => at_annotation.invalid(field(), value, "must be a valid seccomp profile"),
        }
        if name.is_none() {
            let profile = pod.spec.security_context.as_ref().and_then(|context| context.seccomp_profile.as_ref());
            check_agreement(value, profile, path!(spec), errors);
        }
        for container in pod.containers().filter(|container| Some(container.name.as_str()) == name) {
            let profile = container.security_context.as_ref().and_then(|context| context.seccomp_profile.as_ref());
            check_agreement(value, profile, container.path(), errors);
        }
    }
}

fn seccomp_type(annotation: &str) -> Option<&'static str> {
    match annotation {
        "unconfined" => Some("Unconfined"),
        "runtime/default" | "docker/default" => Some("RuntimeDefault"),
        other => other.starts_with("localhost/").then_some("Localhost"),
    }
}

fn check_agreement(annotation: &str, profile: Option<&v1::SeccompProfile>, holder: FieldPath, errors: &mut Errors) {
    let Some(profile) = profile else { return };
    let field = path!(holder, securityContext.seccompProfile);
    if seccomp_type(annotation) != Some(&profile.type_) {
        errors.forbidden(path!(field, type), "seccomp type in annotation and field must match");
        errors.last_depends_on([path!(annotations)]);
    } else if annotation
        .strip_prefix("localhost/")
        .is_some_and(|file| Some(file) != profile.localhost_profile.as_deref())
    {
        errors.forbidden(path!(field, localhostProfile), "seccomp profile in annotation and field must match");
        errors.last_depends_on([path!(annotations)]);
    }
}
