//! What the API server does to a manifest before any kubelet sees it.

mod defaults;
pub(crate) mod gated;
mod plugins;
mod validation;
mod workload;

pub(crate) use defaults::apply_defaults;
pub(crate) use workload::validate as validate_workload;

use crate::base::go;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::pod::{PLACEHOLDER_UID, Pod, resources, security};
use crate::model::{Finding, Outcome, Rule, Severity, Stop};

pub(crate) const RULES: &[&[&Rule]] = &[
    &[
        &gated::FIELD_DROPPED,
        &gated::HOST_USERS_DROPPED,
        &plugins::PRIORITY,
        &plugins::RUNTIME_CLASS,
        &workload::INVALID,
    ],
    validation::RULES,
];

/// Turns a manifest into the pod that would be stored, and returns the server's objections and omissions.
pub(crate) fn create(pod: &mut Pod, cluster: &Cluster) -> Vec<Finding> {
    apply_defaults(pod, &cluster.api);
    let mut findings = plugins::admit(pod, cluster);
    findings.extend(gated::drop_disabled(pod, &cluster.api));
    copy_apparmor_annotations(pod);
    pod.metadata.uid = Some(PLACEHOLDER_UID.into());
    pod.status = v1::PodStatus {
        phase: Some("Pending".into()),
        qos_class: Some(resources::compute_qos(pod, &cluster.api).name().into()),
        ..v1::PodStatus::default()
    };
    findings.extend(validation::validate(pod, &cluster.api));
    findings
}

/// The server's reply, if `findings` hold a refusal. Plugins answer before validation does.
pub(crate) fn refusal(kind: &str, name: &str, findings: &[Finding]) -> Option<Stop> {
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error);
    let first = errors.clone().next()?;
    let message = match first.reason.as_str() {
        "Invalid" => {
            let messages: Vec<&str> = errors.map(|finding| finding.message.as_str()).collect();
            format!("{kind} {} is invalid: {}", go::quote(name), go::aggregate(&messages))
        }
        "Forbidden" => format!("pods {} is forbidden: {}", go::quote(name), first.message),
        _ => first.message.clone(),
    };
    Some(Stop { outcome: Outcome::Invalid, reason: first.reason.clone(), message })
}

/// An annotation that would not pass as a field stays an annotation, for the kubelet to judge.
fn copy_apparmor_annotations(pod: &mut Pod) {
    if pod.os_name() == Some("windows") || pod.metadata.annotations.is_none() {
        return;
    }
    let shared = pod.spec.security_context.as_ref().and_then(|context| context.app_armor_profile.as_ref());
    let annotated = |slot: crate::model::pod::Slot| {
        let profile = security::annotated_apparmor_profile(pod.apparmor_annotation(&slot.name)?)?;
        let is_named = profile.localhost_profile.as_ref().is_none_or(|name| !name.is_empty() && name.trim() == name);
        (is_named && Some(&profile) != shared).then_some(profile)
    };
    let profiles: Vec<_> = pod.containers().map(annotated).collect();
    for (container, profile) in pod.containers_mut().zip(profiles) {
        if let Some(profile) = profile {
            container.security_context.get_or_insert_default().app_armor_profile.get_or_insert(profile);
        }
    }
}
