//! What starts, but not as asked.

mod capabilities;
mod host_users;
mod ignored;
pub(crate) mod injected;
pub(crate) mod refused;
mod systems;

use crate::cluster::NodeContext;
use crate::model::{Rule, Sink};

pub(crate) const RULES: &[&Rule] = &[
    &capabilities::IGNORED,
    &host_users::IGNORED,
    &ignored::FIELD_IGNORED,
    &ignored::PRIVILEGED,
    &ignored::SIDECAR_HOST_PORT,
    &injected::NOT_JUDGED,
    &refused::REFUSED,
    &systems::HOST_NETWORK,
    &systems::HOST_PROCESS,
    &systems::LINUX_ONLY,
    &systems::UNSPECIFIED,
];

/// Reports what starts, but not as asked.
///
/// `reaches_linux` if the workload can land on a Linux node, this one or another.
pub(crate) fn check(context: &NodeContext, reaches_linux: bool, sink: &mut Sink) {
    host_users::check(context, sink);
    systems::check(context, sink);
    ignored::check(context, sink);
    capabilities::check(context, sink);
    sink.extend(systems::check_unspecified(context, reaches_linux));
}
