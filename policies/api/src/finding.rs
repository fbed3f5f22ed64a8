//! What a rule has to say, and what is said of input that cannot be read.

use core::fmt;

use crate::prelude::*;
use crate::words::Severity;

/// One thing that a rule has to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The rule's stable id, such as `sysctl-forbidden`.
    pub rule: String,
    /// How much it matters.
    pub severity: Severity,
    /// Who objects: `api-server`, `scheduler`, `kubelet`, `runtime` or `podfate`.
    #[serde(default)]
    pub source: String,
    /// The reason that Kubernetes reports, such as `SysctlForbidden`. Empty if it reports none.
    #[serde(default)]
    pub reason: String,
    /// What is wrong, in Kubernetes' own words where it has any.
    pub message: String,
    /// A path into the object as it was given. If that field is absent, its nearest present ancestor is meant.
    #[serde(default)]
    pub field: String,
    /// What the user will see happen. May be empty.
    #[serde(default)]
    pub consequence: String,
    /// What to change, or how to supply the missing fact.
    #[serde(default)]
    pub fix: String,
    /// The stable id of the fact that would decide, if nobody gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fact: Option<String>,
    /// The name of the admission policy that objects, if one does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub policy: Option<String>,
    /// Why it does not count: the user's reason, or that the baseline knows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
    /// Whether the baseline knows it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known: bool,
}

/// Input that the policy cannot read.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct InputError {
    /// Which argument is at fault, by its name or its key in a JSON request, such as `cluster`.
    pub input: String,
    /// Which item, if that argument is a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// A path into that item, spelled like a finding's. Empty for the item as a whole.
    #[serde(default)]
    pub field: String,
    /// What is wrong with it.
    pub message: String,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.input)?;
        if let Some(index) = self.index {
            write!(f, "[{index}]")?;
        }
        if !self.field.is_empty() {
            write!(f, ": {}", self.field)?;
        }
        write!(f, ": {}", self.message)
    }
}

impl core::error::Error for InputError {}
