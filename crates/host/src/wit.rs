//! The WIT's records, and their conversion to the types that the JSON operations share.

use podfate_api as api;

#[allow(dead_code, unsafe_code, reason = "generated")]
mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

pub(crate) use bindings::exports::podfate::policy::sandbox::Requests;
pub(crate) use bindings::exports::podfate::policy::status::StatusReport;
pub(crate) use bindings::exports::podfate::policy::types::{Decision, InputError};
use bindings::exports::podfate::policy::types::{Finding, Outcome, Severity};

impl From<InputError> for crate::Error {
    fn from(InputError { input, index, field, message }: InputError) -> Self {
        api::InputError { input, index, field, message }.into()
    }
}

impl From<Outcome> for api::Outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Invalid => Self::Invalid,
            Outcome::Rejected => Self::Rejected,
            Outcome::SandboxError => Self::SandboxError,
            Outcome::ContainerError => Self::ContainerError,
            Outcome::Runs => Self::Runs,
            Outcome::Unknown => Self::Unknown,
        }
    }
}

impl From<Finding> for api::Finding {
    fn from(finding: Finding) -> Self {
        let Finding { rule, severity, source, reason, message, field, consequence, fix, fact, waiver } = finding;
        let severity = match severity {
            Severity::Error => api::Severity::Error,
            Severity::Warning => api::Severity::Warning,
            Severity::Unknown => api::Severity::Unknown,
            Severity::Note => api::Severity::Note,
        };
        Self {
            rule,
            severity,
            source,
            reason,
            message,
            field,
            consequence,
            fix,
            fact,
            policy: None,
            waiver,
            known: false,
        }
    }
}
