//! A review's answer.

use serde::Serialize;

use crate::base::prelude::*;
use crate::engine::failing::Verdict;

#[derive(Default, Serialize)]
pub(crate) struct Review {
    /// Whether the request is allowed. Set from `message`.
    pub allowed: bool,
    /// Why the request is denied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    pub warnings: Vec<String>,
    /// The rules behind the message, the warnings and the patch.
    pub(super) rules: BTreeSet<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) patch: Vec<Addition>,
    /// The object's kind and name, which are safe to log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) subject: Option<String>,
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub(super) unreadable: bool,
}

/// One operation of a JSON Patch.
#[derive(Serialize)]
#[serde(tag = "op", rename = "add")]
pub(super) struct Addition {
    pub path: String,
    pub value: Option<String>,
}
