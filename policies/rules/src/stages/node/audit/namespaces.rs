//! Each of a pod's namespaces is the host's exactly when the pod says so.
//!
//! Reads `spec.hostUsers`, `spec.hostNetwork`, `spec.hostPID` and `spec.hostIPC`. Less isolation than was asked
//! for is an error. More is a warning, and a user namespace that nobody asked for passes.

use podfate_api::Sandbox;

use super::RequestedNamespaces;
use super::sandbox::{has_host_users, has_own, shares_with_host};
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static USER_MISSING: Rule = Rule {
    id: "user-namespace-missing",
    source: Source::Podfate,
    summary: "A pod with hostUsers: false was started in the host's user namespace.",
    help: "
        The node agent reports this of a running pod. The pod asked for a user namespace, and its kubelet or runtime
        passed over that without an error. Root in the pod is root on the node. Use kubelet 1.30 or later with
        UserNamespacesSupport on, and a runtime such as containerd 2.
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
          namespaces: [{type: pid}, {type: ipc}, {type: network}]  # wrong
          namespaces: [{type: pid}, {type: ipc}, {type: network}, {type: user}]  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static SHARED: Rule = Rule {
    id: "host-namespace-shared",
    source: Source::Podfate,
    summary: "A pod was put in the host's network, PID or IPC namespace without asking.",
    help: "
        The node agent reports this of a running pod. The pod has less isolation than its manifest shows, so admission
        policies never saw it. Look at the pod's runtime handler, the runtime's base OCI spec and the node's other NRI
        plugins.
    ",
    example: Example::pod(
        "
        containers: [{name: app, image: app}]
        ",
    )
    .asking(
        "audit",
        "
        sandbox:
          namespaces: [{type: pid}, {type: ipc}]  # wrong
          namespaces: [{type: pid}, {type: ipc}, {type: network}]  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) static WITHHELD: Rule = Rule {
    id: "host-namespace-withheld",
    source: Source::Podfate,
    summary: "A pod asked for the host's network, PID or IPC namespace and got one of its own.",
    help: "
        The node agent reports this of a running pod. The pod runs, but does not see the host's network, processes or
        IPC objects. Sandboxed runtimes such as gVisor and Kata do this. Use the default runtime handler for pods that
        need the host.
    ",
    example: Example::pod(
        "
        hostNetwork: true
        containers: [{name: app, image: app}]
        ",
    )
    .asking(
        "audit",
        "
        sandbox:
          namespaces: [{type: pid}, {type: ipc}, {type: network}]  # wrong
          namespaces: [{type: pid}, {type: ipc}]  # right
        ",
    ),
    upstream: None,
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) const HOST_ROOT: &str = "Root in the pod is root on the node.";

pub(super) fn check(asked: &RequestedNamespaces, sandbox: &Sandbox) -> Vec<Finding> {
    let mut findings = Vec::new();
    if asked.host_users == Some(false) && has_host_users(sandbox) {
        let message = "the pod asks for hostUsers: false, but its sandbox is in the host's user namespace";
        let fix = "Run it on a node with kubelet 1.30 or later, UserNamespacesSupport on, and a runtime that has user \
                   namespaces, such as containerd 2.";
        findings.push(USER_MISSING.error(path!(spec.hostUsers), message).consequence(HOST_ROOT).fix(fix));
    }
    let fix = "Check the pod's runtime handler, the runtime's base OCI spec and the node's other NRI plugins.";
    for (key, wants_host, r#type, name) in [
        ("hostNetwork", asked.host_network.on(), "network", "network"),
        ("hostPID", asked.host_pid.on(), "pid", "PID"),
        ("hostIPC", asked.host_ipc.on(), "ipc", "IPC"),
    ] {
        if !wants_host && shares_with_host(sandbox, r#type) {
            let message = format!("the pod does not set {key}, but it was given the host's {name} namespace");
            findings.push(SHARED.error(path!(spec).key(key), message).fix(fix));
        } else if wants_host && has_own(sandbox, r#type) {
            let message = format!("the pod sets {key}, but its sandbox has its own {name} namespace");
            findings.push(WITHHELD.warning(path!(spec).key(key), message).fix(fix));
        }
    }
    findings
}
