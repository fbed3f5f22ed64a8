//! From the rules' types to their WIT twins.

use crate::exports::podfate::policy::{about, fleets, sandbox, status, types};
use alloc::vec::Vec;
use podfate_rules as rules;

pub fn all<T: Into<U>, U>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

macro_rules! enumeration {
    ($from:ident => $to:ty: $($case:ident),*) => {
        impl From<rules::$from> for $to {
            fn from(value: rules::$from) -> Self {
                match value {
                    $(rules::$from::$case => Self::$case,)*
                }
            }
        }
    };
}

macro_rules! record {
    ($from:ident => $to:ty: $($field:ident),* $(; lists: $($list:ident),*)?) => {
        impl From<rules::$from> for $to {
            fn from(value: rules::$from) -> Self {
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

impl From<rules::Finding> for types::Finding {
    fn from(finding: rules::Finding) -> Self {
        let rules::Finding { rule, severity, reason, message, field, consequence, fix, fact, waiver, .. } = finding;
        let (rule, source, fact) = (rule.id.into(), rule.source().into(), fact.map(Into::into));
        Self {
            rule,
            severity: severity.into(),
            source,
            reason,
            message,
            field: field.into(),
            consequence,
            fix,
            fact,
            waiver,
        }
    }
}

record!(Decision => types::Decision: outcome, reason, message; lists: findings);
record!(InputError => types::InputError: input, index, field, message);
record!(RuleSummary => about::Rule: id, source, summary);
record!(Description => about::Description: version, kubelet_versions, context_kinds, operations; lists: rules);
record!(Requests => sandbox::Requests: decision, sandbox, containers, hosts_file);
record!(StatusReport => status::StatusReport: status; lists: findings);
record!(PoolSummary => fleets::Pool: name, count, os, kubelet_version; lists: findings);
record!(PoolDecision => fleets::PoolDecision: name, decision);
record!(Workload => fleets::Workload: kind, namespace, name, verdict; lists: findings, pools);
