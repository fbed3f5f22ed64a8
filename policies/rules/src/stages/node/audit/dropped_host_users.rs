//! An API server with UserNamespacesSupport off drops `hostUsers`, so the stored pod asks for nothing.
//!
//! Two traces can remain. kubectl's last-applied annotation has the value, so `false` there is an error.
//! `metadata.managedFields` has only the field's name, and the value may have been `true`, so that is a warning.

use podfate_api::Sandbox;
use serde_json::Value;

use super::RequestedNamespaces;
use super::namespaces::HOST_ROOT;
use super::sandbox::has_host_users;
use crate::base::json;
use crate::base::prelude::*;
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static RULE: Rule = Rule {
    id: "host-users-lost",
    source: Source::Podfate,
    summary: "A pod runs with the host's users, and its metadata shows that the API server dropped its hostUsers.",
    help: "
        The node agent reports this of a running pod. An API server whose UserNamespacesSupport gate is off drops
        `hostUsers`, so the stored pod asks for nothing. Only kubectl's last-applied annotation or the managed fields
        show what was meant. Turn the gate on, and create the pod again.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata:
          name: web
          annotations: {kubectl.kubernetes.io/last-applied-configuration: '{\"spec\": {\"hostUsers\": false}}'}
        spec:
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

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub(super) fn check(pod: &Value, asked: &RequestedNamespaces, sandbox: &Sandbox) -> Option<Finding> {
    if asked.host_users.is_some() || !has_host_users(sandbox) {
        return None;
    }
    let finding = match applied_value(pod) {
        Some(true) => return None,
        Some(false) => {
            let message = "the pod was applied with hostUsers: false, but the API server dropped the field and the \
                           sandbox is in the host's user namespace";
            RULE.error(path!(spec.hostUsers), message)
        }
        None if has_manager(pod) => {
            let message = "the pod was created with hostUsers set, but the API server dropped the field and the \
                           sandbox is in the host's user namespace";
            RULE.warning(path!(spec.hostUsers), message)
        }
        None => return None,
    };
    Some(
        finding
            .consequence(HOST_ROOT)
            .fix("Turn UserNamespacesSupport on in the API server, and create the pod again."),
    )
}

fn applied_value(pod: &Value) -> Option<bool> {
    // The annotation is as long as the pod, and nearly always lacks the word.
    let applied = json::at(pod, "metadata.annotations").get(LAST_APPLIED)?.as_str()?;
    if !applied.contains("hostUsers") {
        return None;
    }
    json::at(&json::parse(applied).ok()?, "spec.hostUsers").as_bool()
}

fn has_manager(pod: &Value) -> bool {
    let mut entries = json::at(pod, "metadata.managedFields").as_array().into_iter().flatten();
    entries.any(|entry| !json::at(entry, "fieldsV1.f:spec.f:hostUsers").is_null())
}
