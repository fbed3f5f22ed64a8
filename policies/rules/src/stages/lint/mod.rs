//! What starts, but not as asked.

mod capabilities;
mod host_users;
mod ignored;
pub(crate) mod injected;
mod systems;

use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::{Finding, Rule};

pub(crate) const RULES: &[&Rule] = &[
    &capabilities::IGNORED,
    &host_users::IGNORED,
    &ignored::FIELD_IGNORED,
    &ignored::PRIVILEGED,
    &ignored::SIDECAR_HOST_PORT,
    &injected::NOT_JUDGED,
    &systems::HOST_NETWORK,
    &systems::HOST_PROCESS,
    &systems::LINUX_ONLY,
    &systems::UNSPECIFIED,
];

/// `reaches_linux` if the workload can land on a Linux node, this one or another.
pub(crate) fn check(context: &NodeContext, reaches_linux: bool, findings: &mut Vec<Finding>) {
    host_users::check(context, findings);
    systems::check(context, findings);
    ignored::check(context, findings);
    capabilities::check(context, findings);
    findings.extend(systems::check_unspecified(context, reaches_linux));
}
