//! What an admission webhook answers.

use crate::json::Json;
use crate::prelude::*;
use crate::words::{State, Verdict};

/// Answers an AdmissionRequest. One that cannot be read is allowed, with a warning.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReviewRequest {
    /// The AdmissionRequest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<Json>,
    /// What to do with a workload that is certain to fail.
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Mode,
    /// Which of the two webhooks is asked.
    #[serde(skip_serializing_if = "is_default")]
    pub phase: Phase,
    /// Whether the fleet may no longer match the cluster. Nothing is then denied.
    #[serde(skip_serializing_if = "is_default")]
    pub stale: bool,
    /// Whether the cluster has objects that the fleet does not have yet.
    #[serde(skip_serializing_if = "is_default")]
    pub catching_up: bool,
    /// Whether to put back a reason and a message that an update of `pods/status` clears.
    #[serde(skip_serializing_if = "is_default")]
    pub preserve_status: bool,
}

words! {
    /// What a review does with a workload that is certain to fail.
    #[derive(Default)]
    Mode {
        #[default]
        /// It is allowed, with a warning.
        Warn = "warn",
        /// It is denied.
        Deny = "deny",
    }
}

words! {
    /// The phases of admission.
    #[derive(Default)]
    Phase {
        #[default]
        /// The object is final.
        Validating = "validating",
        /// The object may still be patched.
        Mutating = "mutating",
    }
}

/// The answer to an AdmissionRequest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Review {
    /// Whether the request may go on.
    pub allowed: bool,
    /// Why it is denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Single lines for the client.
    pub warnings: Vec<String>,
    /// The rules behind the message, the warnings and the patch.
    pub rules: BTreeSet<String>,
    /// The workload's verdict, if it was judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// The word to show for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// A JSON Patch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patch: Vec<PatchOperation>,
    /// The object's kind and name, which are safe to log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// Whether the request could not be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unreadable: bool,
}

/// One operation of a JSON Patch.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PatchOperation {
    /// Always `add`.
    pub op: String,
    /// A JSON Pointer into the object.
    pub path: String,
    /// What to put there.
    pub value: Option<String>,
}
