//! A node that passes over `hostUsers: false`.

use crate::base::prelude::*;
use crate::cluster::Site;
use crate::model::{Finding, Rule, Source};

pub(crate) static IGNORED: Rule = Rule {
    id: "host-users-ignored",
    source: Source::Kubelet,
    summary: "The node is Windows or its kubelet is older than 1.30, so `hostUsers: false` is ignored.",
    ..Rule::UNDESCRIBED
};

pub(super) fn check(site: &Site, findings: &mut Vec<Finding>) {
    let node = site.node;
    if site.pod.wants_user_namespace() && node.ignores_host_users() {
        let (message, fix) = if node.is_windows() {
            ("a Windows kubelet ignores hostUsers".into(), "Add the nodeSelector kubernetes.io/os: linux.")
        } else {
            (
                format!("kubelet {} runs the pod without a user namespace", node.kubelet.version),
                "Upgrade the node to 1.30 or later.",
            )
        };
        let finding = IGNORED
            .warning("spec.hostUsers", message)
            .consequence("The pod runs with the host's users, and nothing says so.");
        findings.push(finding.fix(fix));
    }
}
