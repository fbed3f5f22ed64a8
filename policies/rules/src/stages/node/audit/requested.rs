//! The namespaces that a pod's spec asks for.

use serde::Deserialize;

/// The fields that decide a pod's namespaces. Reading no others keeps this quick, and keeps a field
/// that is newer than these rules from making the pod unreadable.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RequestedNamespaces {
    pub host_users: Option<bool>,
    pub host_network: Option<bool>,
    #[serde(rename = "hostPID")]
    pub host_pid: Option<bool>,
    #[serde(rename = "hostIPC")]
    pub host_ipc: Option<bool>,
}
