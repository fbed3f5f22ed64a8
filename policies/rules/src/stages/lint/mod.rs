//! What starts, but not as asked.

mod capabilities;
mod host_users;
mod ignored;
pub(crate) mod injected;
mod systems;

use crate::base::prelude::*;
use crate::cluster::Site;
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
pub(crate) fn check(site: &Site, reaches_linux: bool, findings: &mut Vec<Finding>) {
    host_users::check(site, findings);
    systems::check(site, findings);
    ignored::check(site, findings);
    capabilities::check(site, findings);
    findings.extend(systems::check_unspecified(site, reaches_linux));
}
