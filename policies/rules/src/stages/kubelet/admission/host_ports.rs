//! Two pods on one node cannot hold the same host port.

use super::predicate::predicate;
use crate::base::prelude::*;
use crate::cluster::nodes::residents::{Resident, host_ports, ports_conflict};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static TAKEN: Rule = Rule {
    id: "host-port-taken",
    source: Source::Kubelet,
    summary: "Another pod holds the host port on the node that the pod names.",
    help: "
        A pod with `nodeName` skips the scheduler, so the kubelet checks that its host ports are free. If another pod
        holds one, it fails with the reason NodePorts. With `hostNetwork`, every declared port is a host port. Use
        another port or another node.
    ",
    example: Example::pod(
        "
        nodeName: n1
        containers:
          - name: app
            image: app
            ports: [{containerPort: 80, hostPort: 80}]  # wrong
            ports: [{containerPort: 80, hostPort: 8080}]  # right
        ",
    )
    .on("
        apiVersion: v1
        kind: Node
        metadata: {name: n1}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: other}
        spec:
          nodeName: n1
          containers: [{name: app, image: app, ports: [{containerPort: 80, hostPort: 80}]}]
        "),
    upstream: Some("kubernetes/pkg/kubelet/lifecycle/predicate.go: generalFilter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &PodSync) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (container, index, port) in host_ports(sync.pod, &sync.node.kubelet) {
        let holds_it = |resident: &&&Resident| resident.host_ports.iter().any(|held| ports_conflict(held, port));
        let Some(Resident { namespace, name, .. }) = sync.residents.iter().find(holds_it) else { continue };
        let (number, protocol) = (port.host_port.unwrap_or_default(), port.protocol.text());
        let fix = format!("Pod {namespace}/{name} holds port {number}/{protocol}. Use another port or another node.");
        let field = path!(container.path(), ports[index].hostPort);
        let description = "node(s) didn't have free ports for the requested pod ports";
        findings.push(predicate(sync, &TAKEN, field, "NodePorts", description).fix(fix));
    }
    findings
}
