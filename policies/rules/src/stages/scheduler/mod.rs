//! Where a pod can land, and whether all its replicas can. This follows the scheduler as far as empty nodes decide it.

mod binding;
mod claims;
mod companions;
mod daemons;
mod devices;
mod doubt;
mod handlers;
mod obstacle;
mod reach;
mod request;
mod room;
mod sharing;
mod target;
mod unschedulable;
mod wording;

pub(crate) use self::reach::{nodes_covered, reach};
pub(crate) use self::request::Request;
use self::target::Fit;
pub(crate) use self::target::{TargetNode, pools_for};
use crate::base::prelude::*;
use crate::model::{Finding, Rule, Severity, Source};

pub(crate) const RULES: &[&Rule] = &[
    &claims::MISSING,
    &claims::UNBOUND,
    &daemons::PENDING,
    &devices::CLASS_MISSING,
    &doubt::NO_POD,
    &handlers::NOT_KNOWN,
    &unschedulable::UNSCHEDULABLE,
    &room::MUST_GROW,
    &sharing::SHARED,
];

/// What keeps the pod or some of its replicas waiting, whichever pools it reaches.
pub(crate) fn objections(request: Request) -> Vec<Finding> {
    if request.pod.spec.node_name.given().is_some() {
        return Vec::new();
    }
    let mut findings = claims::check(request);
    findings.extend(sharing::check(request));
    findings.extend(devices::check(request));
    findings.extend(companions::check(request));
    findings.extend(room::check(request));
    findings.extend(handlers::check(request));
    findings.into_iter().map(|finding| doubt::weigh(request, finding)).collect()
}

/// What keeps the pod waiting, or may, on one of the pools that it is judged on.
pub(crate) fn on_pool(request: Request, target: &TargetNode) -> Option<Finding> {
    match target.fit {
        Fit::Certain => None,
        Fit::Doubtful => doubt::open_label(request, target),
        Fit::Pending => daemons::pending(request, target),
    }
}

/// Whether a finding says that a pod stays Pending.
pub(crate) fn holds_back(finding: &Finding) -> bool {
    let is_certain = *finding.rule == unschedulable::UNSCHEDULABLE && finding.severity == Severity::Warning;
    finding.rule.source == Source::Scheduler && (finding.is_error() || is_certain)
}
