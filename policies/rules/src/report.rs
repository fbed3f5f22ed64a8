//! What the rules answer with. These types mirror the WIT's, and serialise as the JSON operations' answers.

use serde::Serialize;

use crate::prelude::*;

/// What becomes of one pod on one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Invalid,
    Rejected,
    SandboxError,
    ContainerError,
    Unknown,
    Runs,
}

impl Outcome {
    pub fn is_failure(self) -> bool {
        self < Self::Unknown
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
    Unknown,
    Note,
}

/// What becomes of a workload over the pools that it can reach, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Fails,
    FailsSomewhere,
    Unschedulable,
    Unknown,
    Degraded,
    Runs,
}

/// Who objects.
pub(crate) mod source {
    pub const API_SERVER: &str = "api-server";
    pub const SCHEDULER: &str = "scheduler";
    pub const KUBELET: &str = "kubelet";
    pub const RUNTIME: &str = "runtime";
    pub const PODFATE: &str = "podfate";
}

/// A stable id that findings are made from. Each is listed in the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Rule {
    pub id: &'static str,
    pub source: &'static str,
    pub summary: &'static str,
}

impl Rule {
    pub(crate) fn error(&self, field: impl Into<String>, message: impl Into<String>) -> Finding {
        self.finding(Severity::Error, field.into(), message.into())
    }

    pub(crate) fn warning(&self, field: impl Into<String>, message: impl Into<String>) -> Finding {
        self.finding(Severity::Warning, field.into(), message.into())
    }

    pub(crate) fn note(&self, field: impl Into<String>, message: impl Into<String>) -> Finding {
        self.finding(Severity::Note, field.into(), message.into())
    }

    pub(crate) fn unknown(&self, fact: &Fact, field: impl Into<String>, message: impl Into<String>) -> Finding {
        self.finding(Severity::Unknown, field.into(), message.into()).wanting(fact)
    }

    fn finding(&self, severity: Severity, field: String, message: String) -> Finding {
        Finding {
            rule: self.id,
            severity,
            source: self.source,
            reason: String::new(),
            message,
            field,
            consequence: String::new(),
            fix: String::new(),
            fact: None,
            waiver: None,
        }
    }
}

/// Something about a cluster that nobody may have given, and how to give it.
pub(crate) struct Fact {
    pub id: &'static str,
    pub how_to_supply: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub source: &'static str,
    pub reason: String,
    pub message: String,
    pub field: String,
    pub consequence: String,
    pub fix: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fact: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
}

impl Finding {
    pub(crate) fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..self }
    }

    pub(crate) fn consequence(self, consequence: impl Into<String>) -> Self {
        Self { consequence: consequence.into(), ..self }
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(crate) fn wanting(self, fact: &Fact) -> Self {
        Self { fact: Some(fact.id), ..self }.fix(fact.how_to_supply)
    }

    /// Whether it has this severity and nobody waived it.
    pub(crate) fn counts_as(&self, severity: Severity) -> bool {
        self.severity == severity && self.waiver.is_none()
    }
}

/// The fate of one pod on one node: the first objection, and everything behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Decision {
    pub outcome: Outcome,
    pub reason: String,
    pub message: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PoolDecision {
    pub name: String,
    #[serde(flatten)]
    pub decision: Decision,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Workload {
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub verdict: Verdict,
    pub findings: Vec<Finding>,
    pub pools: Vec<PoolDecision>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PoolSummary {
    pub name: String,
    pub count: u32,
    pub os: String,
    pub kubelet_version: String,
    pub findings: Vec<Finding>,
}

/// What the kubelet asks of the runtime, as proto JSON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requests {
    pub decision: Decision,
    pub sandbox: Option<String>,
    pub containers: Vec<(String, String)>,
    pub hosts_file: Option<String>,
}

/// A PodStatus as JSON text, and why it is what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusReport {
    pub status: String,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub version: String,
    pub kubelet_versions: Vec<String>,
    pub context_kinds: Vec<String>,
    pub operations: Vec<String>,
    pub rules: Vec<Rule>,
}

/// Input that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputError {
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    pub field: String,
    pub message: String,
}

impl InputError {
    /// An error in the `object` argument, unless [`Self::within`] names another.
    pub(crate) fn new(field: impl Into<String>, message: impl Into<String>) -> Self {
        Self { input: "object".into(), index: None, field: field.into(), message: message.into() }
    }

    pub(crate) fn within(self, input: &str) -> Self {
        Self { input: input.into(), ..self }
    }

    pub(crate) fn in_item(self, input: &str, index: usize) -> Self {
        Self { index: u32::try_from(index).ok(), ..self.within(input) }
    }
}
