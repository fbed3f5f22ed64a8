//! A node that passes over `hostUsers: false`.

use crate::base::prelude::*;
use crate::cluster::NodeContext;
use crate::model::{Denial, Example, Rule, Sink, Source, Warning};

pub(crate) static IGNORED: Rule = Rule {
    id: "host-users-ignored",
    source: Source::Kubelet,
    summary: "The node is Windows or its kubelet is older than 1.30, so `hostUsers: false` is ignored.",
    help: "
        A kubelet from 1.30 on Linux either gives the pod a user namespace or refuses it. Windows nodes and older
        kubelets can start it without one, so root in the container is root on the node, and no event says so. Select
        Linux nodes with kubelet 1.30 or later.
    ",
    example: Example::pod(
        "
        hostUsers: false
        nodeSelector: {kubernetes.io/os: windows}  # wrong
        nodeSelector: {kubernetes.io/os: linux}  # right
        containers: [{name: app, image: app}]
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/userns/userns_manager.go: GetOrCreateUserNamespaceMappings"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(context: &NodeContext, sink: &mut Sink) {
    let node = context.node;
    if context.pod.wants_user_namespace() && node.ignores_host_users() {
        let (message, fix) = if node.is_windows() {
            ("a Windows kubelet ignores hostUsers".into(), "Add the nodeSelector kubernetes.io/os: linux.")
        } else {
            (
                format!("kubelet {} runs the pod without a user namespace", node.kubelet.version),
                "Upgrade the node to 1.30 or later.",
            )
        };
        let finding = IGNORED
            .warning(path!(spec.hostUsers), message)
            .consequence("The pod runs with the host's users, and nothing says so.");
        sink.push(finding.fix(fix));
    }
}
