//! From the answers' types to their WIT twins.

use crate::bindings::exports::podfate::policy::{about, fleets, sandbox, status, types};
use alloc::string::ToString;
use alloc::vec::Vec;
use podfate_api as api;
use podfate_rules::typed::Requests;

pub fn all<T: Into<U>, U>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

macro_rules! enumeration {
    ($from:ident => $to:ty: $($case:ident),*) => {
        impl From<api::$from> for $to {
            fn from(value: api::$from) -> Self {
                match value {
                    $(api::$from::$case => Self::$case,)*
                }
            }
        }
    };
}

macro_rules! record {
    ($from:ident => $to:ty: $($field:ident),* $(; lists: $($list:ident),*)?) => {
        impl From<api::$from> for $to {
            fn from(value: api::$from) -> Self {
                Self {
                    $($field: value.$field.into(),)*
                    $($($list: all(value.$list),)*)?
                }
            }
        }
    };
}

enumeration!(Outcome => types::Outcome: Invalid, Rejected, SandboxError, ContainerError, Runs, Unknown);
enumeration!(Severity => types::Severity: Error, Warning, Unknown, Note);
enumeration!(Verdict => fleets::Verdict: Fails, FailsSomewhere, Unschedulable, Unknown, Degraded, Runs);

record!(Finding => types::Finding: rule, severity, source, reason, message, field, consequence, fix, fact, waiver);
record!(Decision => types::Decision: outcome, reason, message; lists: findings);
record!(InputError => types::InputError: input, index, field, message);
record!(Rule => about::Rule: id, source, summary);
record!(Description => about::Description: version, kubelet_versions, context_kinds, operations; lists: rules);
record!(Pool => fleets::Pool: name, count, os, kubelet_version; lists: findings);
record!(PoolDecision => fleets::PoolDecision: name, decision);
record!(Workload => fleets::Workload: kind, namespace, name, verdict; lists: findings, pools);

impl From<Requests> for sandbox::Requests {
    fn from(Requests { decision, sandbox, containers, hosts_file }: Requests) -> Self {
        Self { decision: decision.into(), sandbox, containers, hosts_file }
    }
}

impl From<api::StatusReport> for status::StatusReport {
    fn from(report: api::StatusReport) -> Self {
        Self { status: report.status.to_string(), findings: all(report.findings) }
    }
}
