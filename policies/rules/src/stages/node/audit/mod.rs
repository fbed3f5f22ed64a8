//! What the node agent asks: whether the runtime built what a pod asked for.

mod dropped_host_users;
mod id_map;
mod namespaces;
mod sandbox;

use serde::Deserialize;
use serde_json::Value;

pub(crate) use self::sandbox::Sandbox;
use crate::base::prelude::*;
use crate::model::{Finding, Rule};

pub(super) const RULES: &[&Rule] =
    &[&dropped_host_users::RULE, &id_map::RULE, &namespaces::SHARED, &namespaces::USER_MISSING, &namespaces::WITHHELD];

/// The fields that decide a pod's namespaces. Reading no others keeps this quick, and keeps a field
/// that is newer than these rules from making the pod unreadable.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RequestedNamespaces {
    host_users: Option<bool>,
    host_network: Option<bool>,
    #[serde(rename = "hostPID")]
    host_pid: Option<bool>,
    #[serde(rename = "hostIPC")]
    host_ipc: Option<bool>,
}

pub(crate) fn check(pod: &Value, asked: &RequestedNamespaces, sandbox: &Sandbox) -> Vec<Finding> {
    let mut findings = namespaces::check(asked, sandbox);
    findings.extend(id_map::check(asked, sandbox));
    findings.extend(dropped_host_users::check(pod, asked, sandbox));
    findings
}
