//! The types of the WIT package. They serialise as the JSON operations spell them.
//!
//! A released WIT enum never gains a case, so the enums may be matched in full.

use serde::{Deserialize, Serialize};
use std::fmt;
use wasmtime::component::{ComponentType, Lift};

macro_rules! wit_enum {
    ($(#[$doc:meta])* $name:ident { $($(#[$case_doc:meta])* $case:ident = $text:tt,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, ComponentType, Lift)]
        #[component(enum)]
        #[repr(u8)]
        pub enum $name {
            $($(#[$case_doc])* #[serde(rename = $text)] #[component(name = $text)] $case,)*
        }

        impl $name {
            /// Its name in WIT and in JSON.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$case => $text,)*
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}

wit_enum! {
    /// What becomes of one pod on one node.
    Outcome {
        /// The API server refuses it.
        Invalid = "invalid",
        /// The kubelet refuses it at admission.
        Rejected = "rejected",
        /// It stays Pending without a sandbox.
        SandboxError = "sandbox-error",
        /// It stays Pending because a container cannot be created.
        ContainerError = "container-error",
        /// Nothing in the kubelet stops it.
        Runs = "runs",
        /// No failure is certain, and a named fact would decide.
        Unknown = "unknown",
    }
}

wit_enum! {
    /// How much a finding matters.
    Severity {
        /// The pod fails.
        Error = "error",
        /// The pod runs, but not as asked.
        Warning = "warning",
        /// The answer hangs on a fact that nobody gave.
        Unknown = "unknown",
        /// Advice, or an assumption. It never changes a verdict.
        Note = "note",
    }
}

wit_enum! {
    /// What becomes of a workload over the pools that it can reach.
    Verdict {
        /// It fails on every pool.
        Fails = "fails",
        /// It fails on some pools.
        FailsSomewhere = "fails-somewhere",
        /// It reaches no pool.
        Unschedulable = "unschedulable",
        /// No failure is certain, and some pool's outcome is unknown.
        Unknown = "unknown",
        /// It runs, but not as asked.
        Degraded = "degraded",
        /// It runs as asked.
        Runs = "runs",
    }
}

/// One thing that a rule has to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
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
    /// In Kubernetes' own words where it has any.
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
    /// For an unknown finding, the stable id of the fact that would decide.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fact: Option<String>,
    /// The reason that the user gave for waiving it. A waived finding does not count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiver: Option<String>,
}

/// The fate of one pod on one node: the first objection, and everything behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
pub struct Decision {
    /// How far the pod gets.
    pub outcome: Outcome,
    /// The first objection's reason, as Kubernetes reports it. Empty if there is none.
    #[serde(default)]
    pub reason: String,
    /// The first objection's message.
    #[serde(default)]
    pub message: String,
    /// Everything that the rules have to say.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// Input that the policy cannot read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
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

impl std::error::Error for InputError {}

/// One entry of the rule reference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
pub struct Rule {
    /// As a finding's `rule`.
    pub id: String,
    /// As a finding's `source`.
    pub source: String,
    /// What the rule looks for.
    pub summary: String,
}

/// A policy's identity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Description {
    /// The podfate release that built it.
    pub version: String,
    /// The kubelet minor versions that it knows, oldest first, such as `1.34`.
    #[component(name = "kubelet-versions")]
    pub kubelet_versions: Vec<String>,
    /// The kinds that count as present when they stand among the checked manifests.
    #[component(name = "context-kinds")]
    pub context_kinds: Vec<String>,
    /// The JSON operations that it answers.
    pub operations: Vec<String>,
    /// Every rule.
    pub rules: Vec<Rule>,
}

/// Like nodes, judged once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Pool {
    /// Its name, unique in the fleet.
    pub name: String,
    /// How many nodes it has. May be 0.
    pub count: u32,
    /// `linux` or `windows`.
    pub os: String,
    /// The version of its kubelets.
    #[component(name = "kubelet-version")]
    pub kubelet_version: String,
    /// What is wrong with the nodes themselves, and what was assumed of them.
    #[serde(default)]
    pub findings: Vec<Finding>,
}

/// The fate of a workload's pod on one pool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
pub struct PoolDecision {
    /// The pool's name.
    pub name: String,
    /// In JSON, its keys stand beside `name`.
    #[serde(flatten)]
    pub decision: Decision,
}

/// An object that makes pods, and what becomes of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ComponentType, Lift)]
#[component(record)]
#[non_exhaustive]
pub struct Workload {
    /// The object's kind.
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    /// The object's name.
    pub name: String,
    /// The sum over its pools.
    pub verdict: Verdict,
    /// What holds whatever the pool: a misspelt field, or why no pool is reachable.
    #[serde(default)]
    pub findings: Vec<Finding>,
    /// The reachable pools.
    #[serde(default)]
    pub pools: Vec<PoolDecision>,
}
