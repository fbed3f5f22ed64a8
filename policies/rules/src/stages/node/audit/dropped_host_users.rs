//! An API server with UserNamespacesSupport off drops `hostUsers`, so the stored pod asks for nothing.
//!
//! Two traces can remain. kubectl's last-applied annotation has the value, so `false` there is an error.
//! `metadata.managedFields` has only the field's name, and the value may have been `true`, so that is a warning.

use serde_json::Value;

use super::Asked;
use super::namespaces::HOST_ROOT;
use super::sandbox::Sandbox;
use crate::base::json;
use crate::model::{Finding, Rule, Source};

pub(crate) static RULE: Rule = Rule {
    id: "host-users-lost",
    source: Source::Podfate,
    summary: "A pod runs with the host's users, and its metadata shows that the API server dropped its hostUsers.",
    ..Rule::UNDESCRIBED
};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub(super) fn check(pod: &Value, asked: &Asked, sandbox: &Sandbox) -> Option<Finding> {
    if asked.host_users.is_some() || !sandbox.has_host_users() {
        return None;
    }
    let finding = match applied_value(pod) {
        Some(true) => return None,
        Some(false) => {
            let message = "the pod was applied with hostUsers: false, but the API server dropped the field and the \
                           sandbox is in the host's user namespace";
            RULE.error("spec.hostUsers", message)
        }
        None if has_manager(pod) => {
            let message = "the pod was created with hostUsers set, but the API server dropped the field and the \
                           sandbox is in the host's user namespace";
            RULE.warning("spec.hostUsers", message)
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
    let text = pod["metadata"]["annotations"][LAST_APPLIED].as_str().filter(|text| text.contains("hostUsers"))?;
    json::parse(text).ok()?["spec"]["hostUsers"].as_bool()
}

fn has_manager(pod: &Value) -> bool {
    let mut entries = pod["metadata"]["managedFields"].as_array().into_iter().flatten();
    entries.any(|entry| entry["fieldsV1"]["f:spec"].get("f:hostUsers").is_some())
}
