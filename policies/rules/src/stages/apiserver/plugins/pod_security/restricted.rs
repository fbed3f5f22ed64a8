//! What the restricted level adds to the baseline.

use super::baseline;
use super::policy::Policy;
use super::violation::{Offenders, Violation, plural, quoted};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::pod::volumes::sources;

const VOLUME_TYPES: &[&str] = &[
    "configMap",
    "csi",
    "downwardAPI",
    "emptyDir",
    "ephemeral",
    "image",
    "persistentVolumeClaim",
    "projected",
    "secret",
];

type Check = fn(&Pod, &Policy) -> Option<Violation>;

/// The checks, in the server's order, each with the version that brought it.
const CHECKS: &[(Check, u32)] = &[
    (privilege_escalation, 8),
    (capabilities, 22),
    (|pod, _| baseline::proc_mount(pod), 35),
    (volume_types, 0),
    (non_root, 0),
    (root_user, 23),
    (seccomp, 19),
];

pub(super) fn violations(pod: &Pod, policy: &Policy) -> Vec<Violation> {
    CHECKS.iter().filter(|(_, since)| policy.is_from(*since)).filter_map(|(check, _)| check(pod, policy)).collect()
}

fn privilege_escalation(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.relaxes_for_windows(pod) {
        return None;
    }
    Offenders::by_context(pod, path!(allowPrivilegeEscalation), |context| {
        context.allow_privilege_escalation != Some(false)
    })
    .violate("allowPrivilegeEscalation != false", |it| {
        format!("{} must set securityContext.allowPrivilegeEscalation=false", it.who())
    })
}

fn capabilities(pod: &Pod, policy: &Policy) -> Option<Violation> {
    const REASON: &str = "unrestricted capabilities";
    if policy.relaxes_for_windows(pod) {
        return None;
    }
    let keeps_some = |context: &v1::SecurityContext| {
        context.capabilities.iter().flat_map(|it| it.drop.items()).all(|name| name != "ALL")
    };
    let kept = Offenders::by_context(pod, path!(capabilities.drop), keeps_some)
        .violate(REASON, |it| format!(r#"{} must set securityContext.capabilities.drop=["ALL"]"#, it.who()));
    match (kept, baseline::added_capabilities(pod, &["NET_BIND_SERVICE"], REASON)) {
        (Some(kept), Some(added)) => Some(Violation { detail: format!("{}; {}", kept.detail, added.detail), ..kept }),
        (kept, added) => kept.or(added),
    }
}

fn volume_types(pod: &Pod, _: &Policy) -> Option<Violation> {
    let is_bad = |volume: &v1::Volume| !sources(volume).any(|kind| VOLUME_TYPES.contains(&kind));
    let volumes = pod.spec.volumes.items();
    let field = path!(spec.volumes[volumes.iter().position(is_bad)?]);
    let bad: Vec<&v1::Volume> = volumes.iter().filter(|volume| is_bad(volume)).collect();
    let kinds: BTreeSet<&str> = bad.iter().filter_map(|volume| sources(volume).next()).collect();
    let detail = format!(
        "{} {} {} restricted volume {} {}",
        plural(bad.len(), "volume", "volumes"),
        quoted(bad.iter().map(|volume| &volume.name)),
        plural(bad.len(), "uses", "use"),
        plural(kinds.len(), "type", "types"),
        quoted(&kinds),
    );
    Some(Violation { reason: "restricted volume types", detail, field })
}

pub(super) const MAY_BE_ROOT: &str = "runAsNonRoot != true";

fn non_root(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.relaxes_for_user_namespace(pod) {
        return None;
    }
    let opted_out = Offenders::by_context(pod, path!(runAsNonRoot), |context| context.run_as_non_root == Some(false))
        .and_pod(pod, path!(runAsNonRoot), |context| (context.run_as_non_root == Some(false)).then(String::new))
        .violate(MAY_BE_ROOT, |it| format!("{} must not set securityContext.runAsNonRoot=false", it.who()));
    if opted_out.is_some() || pod.spec.security_context.as_ref().is_some_and(|context| context.run_as_non_root.on()) {
        return opted_out;
    }
    Offenders::by_context(pod, path!(runAsNonRoot), |context| context.run_as_non_root.is_none())
        .violate(MAY_BE_ROOT, |it| format!("pod or {} must set securityContext.runAsNonRoot=true", it.who()))
}

fn root_user(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.relaxes_for_user_namespace(pod) {
        return None;
    }
    Offenders::by_context(pod, path!(runAsUser), |context| context.run_as_user == Some(0))
        .and_pod(pod, path!(runAsUser), |context| (context.run_as_user == Some(0)).then(String::new))
        .violate("runAsUser=0", |it| format!("{} must not set runAsUser=0", it.who()))
}

fn seccomp(pod: &Pod, policy: &Policy) -> Option<Violation> {
    if policy.relaxes_for_windows(pod) {
        return None;
    }
    let unconfined = baseline::unconfined_seccomp(pod);
    if unconfined.is_some()
        || pod.spec.security_context.as_ref().is_some_and(|context| context.seccomp_profile.is_some())
    {
        return unconfined;
    }
    Offenders::by_context(pod, path!(seccompProfile), |context| context.seccomp_profile.is_none()).violate(
        "seccompProfile",
        |it| {
            format!(
                r#"pod or {} must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost""#,
                it.who()
            )
        },
    )
}
