//! The one table of the operations.

use serde::de::DeserializeOwned;

use crate::about::{AboutRequest, Description, RulesAnswer, RulesRequest};
use crate::audit::{AuditAnswer, AuditNodeAnswer, AuditNodeRequest, AuditRequest};
use crate::baseline::{Baseline, BaselineRequest};
use crate::check::{
    AdmitRequest, CapabilitiesAnswer, CapabilitiesRequest, CheckAnswer, CheckRequest, Decision, PoolsAnswer,
    PoolsRequest, SnapshotAnswer, SnapshotRequest, WhatIfAnswer, WhatIfRequest,
};
use crate::explain::{
    DiagnoseAnswer, DiagnoseRequest, ExplainRequest, Explanation, TriageAnswer, TriageRequest, VerifyAnswer,
    VerifyRequest,
};
use crate::gather::{GatherRequest, Gathered};
use crate::prelude::*;
use crate::report::Conclusion;
use crate::review::{Review, ReviewRequest};
use crate::run::{
    CondenseRequest, Condensed, FinishRequest, JudgeAnswer, JudgeRequest, Plan, PlanRequest, RunAnswer, RunRequest,
};
use crate::scope::{ScopeAnswer, ScopeRequest};
use crate::status::{PreserveRequest, StatusReport, StatusRequest};

/// The version of these operations. A host refuses a component that states another.
pub const INTERFACE_VERSION: u32 = 2;

/// The request of one JSON operation.
pub trait Operation: Serialize + DeserializeOwned {
    /// The operation's name.
    const NAME: &'static str;
    /// What it answers with.
    type Answer: Serialize + DeserializeOwned;
}

macro_rules! operations {
    ($($name:literal: $request:ident => $answer:ident,)*) => {
        $(impl Operation for $request {
            const NAME: &'static str = $name;
            type Answer = $answer;
        })*

        /// The name of every operation.
        pub const OPERATIONS: &[&str] = &[$($name),*];

        /// Each operation's name, with the schemas of its request and its answer.
        #[cfg(test)]
        pub(crate) fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, [schemars::Schema; 2])> {
            vec![$(($name, [generator.subschema_for::<$request>(), generator.subschema_for::<$answer>()])),*]
        }
    };
}

/// Calls a macro with the table of operations, as `"name": Request => Answer,` for each.
#[macro_export]
macro_rules! with_operations {
    ($callback:ident) => {
        $callback! {
            "about": AboutRequest => Description,
            "admit": AdmitRequest => Decision,
            "audit": AuditRequest => AuditAnswer,
            "audit-node": AuditNodeRequest => AuditNodeAnswer,
            "baseline": BaselineRequest => Baseline,
            "capabilities": CapabilitiesRequest => CapabilitiesAnswer,
            "check": CheckRequest => CheckAnswer,
            "condense": CondenseRequest => Condensed,
            "diagnose": DiagnoseRequest => DiagnoseAnswer,
            "explain": ExplainRequest => Explanation,
            "finish": FinishRequest => Conclusion,
            "gather": GatherRequest => Gathered,
            "judge": JudgeRequest => JudgeAnswer,
            "plan": PlanRequest => Plan,
            "pools": PoolsRequest => PoolsAnswer,
            "preserve": PreserveRequest => StatusReport,
            "review": ReviewRequest => Review,
            "rules": RulesRequest => RulesAnswer,
            "run": RunRequest => RunAnswer,
            "scope": ScopeRequest => ScopeAnswer,
            "snapshot": SnapshotRequest => SnapshotAnswer,
            "status": StatusRequest => StatusReport,
            "triage": TriageRequest => TriageAnswer,
            "verify": VerifyRequest => VerifyAnswer,
            "what-if": WhatIfRequest => WhatIfAnswer,
        }
    };
}

with_operations!(operations);
