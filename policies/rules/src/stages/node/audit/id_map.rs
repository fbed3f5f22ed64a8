//! A user namespace isolates only as well as its ID map.
//!
//! Applies to a pod with `spec.hostUsers: false` that got a user namespace. Its maps pass if they leave out the
//! host's own IDs and are the ones that the kubelet asked for.

use podfate_api::{IdRange, Sandbox};

use super::RequestedNamespaces;
use super::sandbox::has_host_users;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static RULE: Rule = Rule {
    id: "id-map-wrong",
    source: Source::Podfate,
    summary: "A pod's user namespace maps the host's own IDs, or others than the kubelet assigned.",
    help: "
        The node agent reports this of a running pod. A user namespace isolates only as well as its ID map. If the map
        holds IDs below 65,536, or others than the kubelet chose, the pod may share files' owners with the node or with
        other pods. Turn off the runtime's own ID remapping.
    ",
    example: Example::pod(
        "
        hostUsers: false
        containers: [{name: app, image: app}]
        ",
    )
    .asking(
        "audit",
        "
        sandbox:
          idMaps: {uids: [{hostId: 1000, length: 65536}]}  # wrong
          idMaps: {uids: [{hostId: 131072, length: 65536}]}  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

/// The number of IDs that the kubelet keeps for the host.
const HOST_IDS: u32 = 65536;

pub(super) fn check(asked: &RequestedNamespaces, sandbox: &Sandbox) -> Option<Finding> {
    if asked.host_users != Some(false) || has_host_users(sandbox) {
        return None;
    }
    let real = sandbox.id_maps.as_ref()?;
    let requested = sandbox.requested_id_maps.as_ref();
    let message = fault("uid_map", &real.uids, requested.map(|maps| &maps.uids[..]))
        .or_else(|| fault("gid_map", &real.gids, requested.map(|maps| &maps.gids[..])))?;
    let finding = RULE.error(path!(spec.hostUsers), message);
    let finding = finding.consequence("The pod may share IDs with the node or with other pods.");
    Some(finding.fix("Turn off the runtime's own ID remapping, so that it uses the range that the kubelet assigns."))
}

fn fault(file: &str, real: &[IdRange], requested: Option<&[IdRange]>) -> Option<String> {
    let lines = |ranges: &[IdRange]| ranges.iter().map(IdRange::to_string).collect::<Vec<_>>().join(", ");
    let complaint = if real.iter().any(|range| range.host_id < HOST_IDS) {
        format!("which includes host IDs below {HOST_IDS}")
    } else {
        let differs = |requested: &&[IdRange]| BTreeSet::from_iter(*requested) != BTreeSet::from_iter(real);
        format!("but the kubelet asked for `{}`", lines(requested.filter(differs)?))
    };
    Some(format!("the sandbox's {file} is `{}`, {complaint}", lines(real)))
}
