//! Two pods on one node cannot hold the same host port.

use crate::base::prelude::*;
use crate::cluster::residents::host_ports;
use crate::model::{Finding, Rule, Source};
use crate::stages::kubelet::trial::Trial;

pub(crate) static TAKEN: Rule = Rule {
    id: "host-port-taken",
    source: Source::Kubelet,
    summary: "Another pod holds the host port on the node that the pod names.",
    ..Rule::UNDESCRIBED
};

const ANY_ADDRESS: &str = "0.0.0.0";

/// Addresses are compared as text, and `::` is not a wildcard.
fn conflict(a: &v1::ContainerPort, b: &v1::ContainerPort) -> bool {
    let addresses = [a, b].map(|port| port.host_ip.given().unwrap_or(ANY_ADDRESS));
    a.host_port == b.host_port
        && a.protocol == b.protocol
        && (addresses[0] == addresses[1] || addresses.contains(&ANY_ADDRESS))
}

pub(super) fn check(trial: &Trial) -> Vec<Finding> {
    let finding = |(slot, index, port): (crate::model::pod::Slot, usize, &v1::ContainerPort)| {
        let holder =
            trial.residents.iter().find(|resident| resident.host_ports.iter().any(|held| conflict(held, port)))?;
        let (number, protocol) = (port.host_port?, port.protocol.text());
        let fix = format!(
            "Pod {}/{} holds port {number}/{protocol}. Use another port or another node.",
            holder.namespace, holder.name
        );
        let description = "node(s) didn't have free ports for the requested pod ports";
        Some(
            super::predicate(
                trial,
                &TAKEN,
                slot.field(format_args!("ports[{index}].hostPort")),
                "NodePorts",
                description,
            )
            .fix(fix),
        )
    };
    host_ports(trial.pod, &trial.node.kubelet).filter_map(finding).collect()
}
