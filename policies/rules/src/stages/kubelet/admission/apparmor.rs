//! Any AppArmor profile but Unconfined needs a host with AppArmor. RuntimeDefault counts.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::nodes::facts;
use crate::model::pod::Pod;
use crate::model::pod::security::Origin;
use crate::model::versions::{Gate, VersionChange};
use crate::model::{Denial, Example, Finding, Outcome, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNENFORCEABLE: Rule = Rule {
    id: "apparmor-unenforceable",
    source: Source::Kubelet,
    summary: "The pod asks for an AppArmor profile, and the host has no AppArmor or the profile has no name.",
    help: "
        Any profile but Unconfined needs a host with AppArmor, and RuntimeDefault counts. Hosts that use SELinux, such
        as Amazon Linux and Red Hat's systems, have none. The scheduler does not know that, so the pod lands there and
        fails with the reason AppArmor. Remove the profile, since the runtime applies its default wherever it can, or
        select nodes that have AppArmor.
    ",
    example: Example::pod(
        "
        securityContext: {appArmorProfile: {type: RuntimeDefault}}  # wrong
        containers: [{name: app, image: app}]
        ",
    )
    .on_pool(
        "
        facts: {appArmor: false}
        ",
    ),
    upstream: Some("kubernetes/pkg/security/apparmor/validate.go: validator.Validate"),
    denial: Denial::Lasting,
    warning: Warning::Always,
};

const ELSEWHERE: &str = "Remove the profile, or select nodes that have AppArmor.";

pub(super) fn check(sync: &mut PodSync) {
    let (pod, node) = (sync.pod, sync.node);
    if node.is_windows() || pod.is_running() {
        return;
    }
    let Some(field) = required_at(pod) else { return };
    if !node.kubelet.enables(Gate::AppArmor) {
        return block(sync, refusal(field, "AppArmor disabled by feature-gate").fix(ELSEWHERE));
    }
    if node.facts.app_armor == Some(false) {
        return block(sync, refusal(field, "AppArmor is not enabled on the host").fix(ELSEWHERE));
    }
    if let Some(finding) = blank_profile_name(pod) {
        return block(sync, finding);
    }
    if node.facts.app_armor.is_none() {
        sync.add(UNENFORCEABLE.unknown(&facts::APPARMOR, field, "the pod is rejected unless the host has AppArmor"));
    }
}

pub(crate) fn asks_for_apparmor(pod: &Pod) -> bool {
    required_at(pod).is_some()
}

/// Where the pod first asks for a profile. The pod's own counts even if every container overrides it.
fn required_at(pod: &Pod) -> Option<FieldPath> {
    if pod.shared_apparmor_profile().is_some_and(is_confining) {
        return Some(path!(spec.securityContext.appArmorProfile));
    }
    for container in pod.containers() {
        // Even an empty annotation counts. The API server copies it into the field, but the user wrote it here.
        if pod.apparmor_annotation(&container.name).is_some_and(|value| value != "unconfined") {
            return Some(Origin::Annotation.path(container, path!(appArmorProfile)));
        }
        if let Some((profile, origin)) = pod.apparmor_profile(container)
            && is_confining(&profile)
        {
            return Some(origin.path(container, path!(appArmorProfile)));
        }
    }
    None
}

fn is_confining(profile: &v1::AppArmorProfile) -> bool {
    profile.type_ != "Unconfined"
}

fn blank_profile_name(pod: &Pod) -> Option<Finding> {
    for container in pod.containers() {
        let Some((profile, origin)) = pod.apparmor_profile(container) else { continue };
        if let Some(name) = profile.localhost_profile
            && name.trim().is_empty()
        {
            let profile = quote(&format!("&AppArmorProfile{{Type:Localhost,LocalhostProfile:*{name},}}"));
            let cause = format!("invalid empty AppArmor profile name: {profile}");
            return Some(refusal(origin.path(container, path!(appArmorProfile)), &cause).fix("Name the profile."));
        }
    }
    None
}

fn refusal(field: FieldPath, cause: &str) -> Finding {
    UNENFORCEABLE.error(field, format!("Cannot enforce AppArmor: {cause}")).reason("AppArmor")
}

fn block(sync: &mut PodSync, finding: Finding) {
    if sync.node.kubelet.has(VersionChange::AppArmorRefusalIsFinal) {
        return sync.reject(finding);
    }
    if sync.is_unopposed() {
        sync.record.phase = Some("Pending");
    }
    sync.is_reached = false;
    sync.stop(Outcome::Rejected, finding.consequence("The pod stays Pending with its containers Blocked."));
}
