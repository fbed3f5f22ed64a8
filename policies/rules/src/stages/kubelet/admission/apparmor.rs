//! Any AppArmor profile but Unconfined needs a host with AppArmor. RuntimeDefault counts.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::facts;
use crate::model::pod::Pod;
use crate::model::pod::security::Origin;
use crate::model::versions::{Change, Gate};
use crate::model::{Denial, Finding, Outcome, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static UNENFORCEABLE: Rule = Rule {
    id: "apparmor-unenforceable",
    source: Source::Kubelet,
    summary: "The pod asks for an AppArmor profile, and the host has no AppArmor or the profile has no name.",
    denial: Denial::Lasting,
    ..Rule::UNDESCRIBED
};

/// Where the pod first asks for a profile. The pod's own counts even if every container overrides it.
fn asked_at(pod: &Pod) -> Option<String> {
    let is_confining = |profile: &v1::AppArmorProfile| profile.type_ != "Unconfined";
    if pod
        .spec
        .security_context
        .as_ref()
        .and_then(|context| context.app_armor_profile.as_ref())
        .is_some_and(is_confining)
    {
        return Some("spec.securityContext.appArmorProfile".into());
    }
    pod.containers().find_map(|slot| {
        // Even an empty annotation counts. The API server copies it into the field, but the user wrote it here.
        let origin = match pod.apparmor_annotation(&slot.name).filter(|value| *value != "unconfined") {
            Some(_) => Origin::Annotation,
            None => pod.apparmor_profile(slot).filter(|(profile, _)| is_confining(profile))?.1,
        };
        Some(origin.field(slot, "appArmorProfile"))
    })
}

pub(super) fn check(trial: &mut Trial) {
    let (pod, node) = (trial.pod, trial.node);
    let Some(field) = asked_at(pod).filter(|_| !node.is_windows() && !pod.is_running()) else { return };
    let nameless = pod.containers().find_map(|slot| {
        let (profile, origin) = pod.apparmor_profile(slot)?;
        let name = profile.localhost_profile.filter(|name| name.trim().is_empty())?;
        Some((origin.field(slot, "appArmorProfile"), name))
    });
    let elsewhere = "Remove the profile, or select nodes that have AppArmor.";
    let (field, cause, fix) = match (node.facts.app_armor, nameless) {
        _ if !node.kubelet.enables(Gate::AppArmor) => (field, "AppArmor disabled by feature-gate".into(), elsewhere),
        (Some(false), _) => (field, "AppArmor is not enabled on the host".into(), elsewhere),
        (_, Some((field, name))) => {
            let profile = quote(&format!("&AppArmorProfile{{Type:Localhost,LocalhostProfile:*{name},}}"));
            (field, format!("invalid empty AppArmor profile name: {profile}"), "Name the profile.")
        }
        (Some(true), None) => return,
        (None, None) => {
            return trial.add(UNENFORCEABLE.unknown(
                &facts::APPARMOR,
                field,
                "the pod is rejected unless the host has AppArmor",
            ));
        }
    };
    block(trial, UNENFORCEABLE.error(field, format!("Cannot enforce AppArmor: {cause}")).reason("AppArmor").fix(fix));
}

fn block(trial: &mut Trial, finding: Finding) {
    if trial.node.kubelet.has(Change::AppArmorRefusalIsFinal) {
        return trial.reject(finding);
    }
    if trial.is_unopposed() {
        trial.record.phase = Some("Pending");
    }
    trial.is_reached = false;
    trial.stop(Outcome::Rejected, finding.consequence("The pod stays Pending with its containers Blocked."));
}
