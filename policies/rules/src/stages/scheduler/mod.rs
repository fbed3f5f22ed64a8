//! Where a pod can land, and whether all its replicas can. It claims only what holds for every order of placement.

mod allocation;
mod beside;
mod binding;
mod bounds;
mod claims;
mod companions;
mod daemons;
mod devices;
mod doubt;
mod handlers;
mod layout;
mod limits;
mod obstacle;
mod placing;
mod problem;
mod reach;
mod request;
mod rollout;
mod room;
mod search;
mod sharing;
mod target;
mod terms;
mod unschedulable;
mod volume_slots;
mod wording;

pub(crate) use self::reach::{nodes_covered, reach};
pub(crate) use self::request::Request;
use self::target::Fit;
pub(crate) use self::target::{TargetNode, pools_for};
pub(crate) use self::terms::repels_others;
use crate::base::prelude::*;
use crate::model::controller::Controller;
use crate::model::{Rule, Sink};

pub(crate) const RULES: &[&Rule] = &[
    &claims::MISSING,
    &claims::UNBOUND,
    &daemons::PENDING,
    &devices::CLAIM_MISSING,
    &devices::CLASS_MISSING,
    &doubt::NO_POD,
    &handlers::NOT_KNOWN,
    &unschedulable::UNSCHEDULABLE,
    &rollout::HANGS,
    &room::MUST_GROW,
    &sharing::SHARED,
];

/// Reports what keeps the pod or some of its replicas waiting, whichever pools it reaches.
pub(crate) fn check(request: Request, sink: &mut Sink) {
    if request.pod.spec.node_name.given().is_some() {
        return sink.extend(claims::check_without_scheduler(request));
    }
    let mut findings = claims::check(request);
    findings.extend(sharing::check(request));
    findings.extend(devices::check(request));
    findings.extend(companions::check(request));
    findings.extend(daemons::check(request));
    // A pod that waits anyway needs no count of its replicas.
    if !findings.iter().any(|finding| finding.holds_pending() && !finding.spares_first_pod()) {
        findings.extend(room::check(request).or_else(|| limits::check(request)));
    }
    findings.extend(handlers::check(request));
    sink.extend(findings.into_iter().map(|finding| doubt::weigh(request, finding)));
}

/// Whether the pod's fate may rest on more than what its pool's class shares: on its very node, or on [`check_pool`].
pub(crate) fn minds_the_pool(request: Request, target: &TargetNode) -> bool {
    target.is_bound || target.fit != Fit::Certain || request.workload.controller() == Controller::DaemonSet
}

/// Reports what keeps the pod waiting, or may, on one of the pools that it is judged on.
pub(crate) fn check_pool(request: Request, target: &TargetNode, sink: &mut Sink) {
    match target.fit {
        Fit::Certain => sink.extend(daemons::crowded(request, target)),
        Fit::Doubtful => sink.extend(doubt::open_label(request, target)),
        Fit::Pending => sink.extend(daemons::pending(request, target)),
    }
}
