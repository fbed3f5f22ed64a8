//! Each of a pod's namespaces is the host's exactly when the pod says so.
//!
//! Reads `spec.hostUsers`, `spec.hostNetwork`, `spec.hostPID` and `spec.hostIPC`. Less isolation than was asked
//! for is an error. More is a warning, and a user namespace that nobody asked for passes.

use super::Asked;
use super::sandbox::Sandbox;
use crate::base::prelude::*;
use crate::model::{Finding, Rule, Source};

pub(crate) static USER_MISSING: Rule = Rule {
    id: "user-namespace-missing",
    source: Source::Podfate,
    summary: "A pod with hostUsers: false was started in the host's user namespace.",
    ..Rule::UNDESCRIBED
};

pub(crate) static SHARED: Rule = Rule {
    id: "host-namespace-shared",
    source: Source::Podfate,
    summary: "A pod was put in the host's network, PID or IPC namespace without asking.",
    ..Rule::UNDESCRIBED
};

pub(crate) static WITHHELD: Rule = Rule {
    id: "host-namespace-withheld",
    source: Source::Podfate,
    summary: "A pod asked for the host's network, PID or IPC namespace and got one of its own.",
    ..Rule::UNDESCRIBED
};

pub(super) const HOST_ROOT: &str = "Root in the pod is root on the node.";

pub(super) fn check(asked: &Asked, sandbox: &Sandbox) -> Vec<Finding> {
    let mut findings = Vec::new();
    if asked.host_users == Some(false) && sandbox.has_host_users() {
        let message = "the pod asks for hostUsers: false, but its sandbox is in the host's user namespace";
        let fix = "Run it on a node with kubelet 1.30 or later, UserNamespacesSupport on, and a runtime that has user \
                   namespaces, such as containerd 2.";
        findings.push(USER_MISSING.error("spec.hostUsers", message).consequence(HOST_ROOT).fix(fix));
    }
    let fix = "Check the pod's runtime handler, the runtime's base OCI spec and the node's other NRI plugins.";
    for (key, wants_host, r#type, name) in [
        ("hostNetwork", asked.host_network.on(), "network", "network"),
        ("hostPID", asked.host_pid.on(), "pid", "PID"),
        ("hostIPC", asked.host_ipc.on(), "ipc", "IPC"),
    ] {
        if !wants_host && sandbox.shares_with_host(r#type) {
            let message = format!("the pod does not set {key}, but it was given the host's {name} namespace");
            findings.push(SHARED.error(format!("spec.{key}"), message).fix(fix));
        } else if wants_host && sandbox.has_own(r#type) {
            let message = format!("the pod sets {key}, but its sandbox has its own {name} namespace");
            findings.push(WITHHELD.warning(format!("spec.{key}"), message).fix(fix));
        }
    }
    findings
}
