//! The runtime's server for exec, attach and port-forward has no authentication but a token in the URL.
//! Only the kubelet needs to reach it, so only loopback passes.
//!
//! Reads `runtime.streamingHost` in the node's facts. Empty means the node's own address, as it does to containerd.

use core::net::IpAddr;

use crate::base::prelude::*;
use crate::cluster::nodes::kinds::Runtime;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static RULE: Rule = Rule {
    id: "streaming-server-exposed",
    source: Source::Runtime,
    summary: "The runtime's server for exec, attach and port-forward is not on loopback.",
    help: "
        The runtime serves exec, attach and port-forward with no authentication but a token in the URL. Only the kubelet
        needs to reach that server, so it belongs on loopback. Set containerd's `stream_server_address`, or CRI-O's
        `stream_address`, to 127.0.0.1.
    ",
    example: Example::nodes().on_pool(
        "
        facts:
          runtime: {streamingHost: 0.0.0.0}  # wrong
          runtime: {streamingHost: 127.0.0.1}  # right
        ",
    ),
    upstream: Some("containerd/internal/cri/config/streaming.go: ServerConfig.StreamingConfig"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(runtime: &Runtime) -> Option<Finding> {
    let host = runtime.streaming_host.as_deref()?;
    let place = match host.trim_matches(['[', ']']).parse::<IpAddr>().map(|address| address.to_canonical()) {
        Ok(address) if address.is_loopback() => return None,
        Ok(address) if address.is_unspecified() => "every address",
        _ if host.eq_ignore_ascii_case("localhost") => return None,
        _ if host.is_empty() => "the node's own address",
        _ => host,
    };
    let message = format!("the runtime's server for exec, attach and port-forward listens on {place}, not on loopback");
    let finding = RULE.warning(FieldPath::ROOT, message);
    let finding = finding.consequence("It can be reached from the network without the kubelet's authentication.");
    Some(finding.fix("Set containerd's stream_server_address, or CRI-O's stream_address, to 127.0.0.1."))
}
