//! Where a pod can land, and whether all its replicas can. This follows the scheduler as far as empty nodes decide it.

mod binding;
mod claims;
mod companions;
mod devices;
mod excuse;
mod obstacle;
mod reach;
mod room;
mod sharing;

pub(crate) use reach::{Landing, nodes_covered, pools_for, reach};

use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::pod::StoredPod;
use crate::model::workload::Owner;
use crate::model::{Finding, Rule, Source};

pub(crate) const RULES: &[&Rule] = &[
    &claims::MISSING,
    &claims::UNBOUND,
    &devices::CLASS_MISSING,
    &reach::UNSCHEDULABLE,
    &room::MUST_GROW,
    &sharing::SHARED,
];

const REASON: &str = "FailedScheduling";

/// One workload before the scheduler.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub owner: &'a Owner,
    pub pod: &'a StoredPod,
    pub cluster: &'a Cluster,
}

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
    findings
}

/// Whether a finding says that a pod stays Pending.
pub(crate) fn holds_back(finding: &Finding) -> bool {
    finding.rule.source == Source::Scheduler && (finding.is_error() || *finding.rule == reach::UNSCHEDULABLE)
}

/// An error that no further node would mend.
fn refusal(rule: &'static Rule, field: FieldPath, message: String) -> Finding {
    rule.error(field, message).reason(REASON).consequence("The pod stays Pending.")
}
