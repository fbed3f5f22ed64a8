//! What a new status may not take away from the old one.

use super::addresses::{self, is_v6};
use super::view::StatusView;
use crate::base::ip;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static PHASE_REGRESSED: Rule = Rule {
    id: "status-phase-regressed",
    source: Source::Kubelet,
    summary: "A status update leaves a terminal phase.",
    help: "
        Succeeded and Failed are final: the kubelet never leaves them, and controllers have by then counted or
        replaced the pod. The API server does not enforce that, so another writer of `pods/status` can bring a
        finished pod back to life on paper. Make that writer keep a terminal phase.
    ",
    example: Example::manifest("").asking(
        "preserve",
        "
        oldStatus: {phase: Failed}
        newStatus: {phase: Running}  # wrong
        newStatus: {phase: Failed}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: generateAPIPodStatus"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static REASON_LOST: Rule = Rule {
    id: "status-reason-lost",
    source: Source::Kubelet,
    summary: "The reason or message that explains a pod's state disappears from its status.",
    help: "
        `status.reason` and `status.message` are often all that says why a pod ended, once its events have expired.
        They vanish when a writer sends a status without them, or when the kubelet arrives at another phase, as for an
        evicted pod whose containers exit with code 0. Keep both fields in updates, and record what must last in a
        condition, which the kubelet leaves alone.
    ",
    example: Example::manifest("").asking(
        "preserve",
        "
        oldStatus: {phase: Failed, reason: Evicted}
        newStatus: {phase: Failed}  # wrong
        newStatus: {phase: Failed, reason: Evicted}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: generateAPIPodStatus"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static REASON_DROPPED: Rule = Rule {
    id: "status-reason-dropped",
    source: Source::Kubelet,
    summary: "A reason goes with the phase that it belonged to.",
    help: "
        The kubelet keeps a pod's reason and message only while its phase stays the same, and a newer reason replaces
        an older one. That is intended, and this note only says where the old reason went. To keep such a fact across
        phases, write it in a condition.
    ",
    example: Example::manifest("").asking(
        "preserve",
        "
        oldStatus: {phase: Pending, reason: NodeLost}
        newStatus: {phase: Running}  # wrong
        newStatus: {phase: Pending, reason: NodeLost}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: generateAPIPodStatus"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static IPS_DROPPED: Rule = Rule {
    id: "status-ips-dropped",
    source: Source::Kubelet,
    summary: "A status keeps only the first address of each family, and podIP is the first of those.",
    help: "
        A network plugin may give a pod any number of addresses, but `status.podIPs` holds at most one IPv4 and one
        IPv6 address. The kubelet takes the first of each, with the node's primary family first, and Services never
        see the others. Have the plugin report first the address that should be used.
    ",
    example: Example::manifest("").asking(
        "preserve",
        "
        oldStatus: {phase: Running}
        newStatus:
          phase: Running
          podIP: 198.51.100.7
          podIPs: [{ip: 198.51.100.7}, {ip: 198.51.100.8}]  # wrong
          podIPs: [{ip: 198.51.100.7}, {ip: '2001:db8::7'}]  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/kubelet_pods.go: sortPodIPs"),
    denial: Denial::Never,
    warning: Warning::Always,
};

/// Fills an empty reason and an empty message from `source`, each by itself.
pub(super) fn fill_reason(status: &mut v1::PodStatus, source: &v1::PodStatus) {
    for (own, other) in [(&mut status.reason, &source.reason), (&mut status.message, &source.message)] {
        if own.given().is_none() && other.given().is_some() {
            own.clone_from(other);
        }
    }
}

/// Puts back into `new` what the kubelet would have kept of `old`. Each change to `new` is a warning.
pub(crate) fn preserve_values(old: &v1::PodStatus, new: &v1::PodStatus) -> (v1::PodStatus, Vec<Finding>) {
    let (mut kept, mut findings) = (new.clone(), Vec::new());
    let (before, after) = (old.phase.text(), new.phase.given().unwrap_or("no phase"));
    if old.is_terminal() && old.phase != new.phase {
        kept.phase.clone_from(&old.phase);
        let message = format!("the phase goes from {before} to {after}, but a terminal phase is final");
        let finding = PHASE_REGRESSED.warning(path!(status.phase), message);
        findings.push(
            finding.consequence("Controllers have already acted on the pod's end.").fix(format!("Keep {before}.")),
        );
    }
    if kept.phase.text() == before {
        fill_reason(&mut kept, old);
    }
    for (name, was, is, stays) in
        [("reason", &old.reason, &new.reason, &kept.reason), ("message", &old.message, &new.message, &kept.message)]
    {
        let (Some(was), None) = (was.given(), is.given()) else { continue };
        let field = path!(status).key(name);
        findings.push(if stays.given().is_some() {
            let finding =
                REASON_LOST.warning(field, format!("the {name} \"{was}\" is cleared while the phase stays {before}"));
            finding
                .consequence("Nothing says any longer why the pod is in this state.")
                .fix(format!("Keep the {name}."))
        } else {
            REASON_DROPPED
                .note(field, format!("the {name} \"{was}\" goes, because the phase changes from {before} to {after}"))
        });
    }
    findings.extend(keep_one_address_a_family(old, &mut kept));
    (kept, findings)
}

/// Keeps one address of each family. A status does not name the primary one, so that is the one that came first before,
/// or else comes first now.
fn keep_one_address_a_family(old: &v1::PodStatus, status: &mut v1::PodStatus) -> Option<Finding> {
    let given = addresses::of_status(status);
    let valid = || given.iter().filter(|address| ip::parse(address).is_some());
    let before = addresses::of_status(old);
    let primary_is_v6 = before.get(1).and(before.first()).or(valid().next()).is_some_and(|first| is_v6(first));
    let first_of = |v6: bool| valid().find(|address| is_v6(address) == v6).cloned();
    let kept: Vec<_> = first_of(primary_is_v6).into_iter().chain(first_of(!primary_is_v6)).collect();
    if kept == given && status.pod_ip.given() == kept.first().map(String::as_str) {
        return None;
    }
    let message =
        format!("the addresses [{}] become [{}], and podIP the first of them", given.join(" "), kept.join(" "));
    addresses::set_pod_ips(status, kept);
    Some(
        IPS_DROPPED
            .warning(path!(status.podIPs), message)
            .fix("List one address of each family, the node's primary family first."),
    )
}
