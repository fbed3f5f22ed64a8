//! The words that every stage shares: pods, workloads, versions, rules and findings.

pub(crate) mod capabilities;
pub(crate) mod controller;
mod effect;
mod example;
pub(crate) mod fields;
mod finding;
pub(crate) mod kinds;
mod moment;
pub(crate) mod mutations;
pub(crate) mod operators;
pub(crate) mod pod;
pub(crate) mod rollout;
mod rule;
pub(crate) mod schema;
mod sink;
pub(crate) mod submission;
pub(crate) mod sysctl;
pub(crate) mod update;
pub(crate) mod versions;
pub(crate) mod workload;
pub(crate) mod written;

pub(crate) use effect::{Effect, KubeletRefusal, Replicas};
pub(crate) use example::Example;
#[cfg(test)]
pub(crate) use example::Form;
pub use finding::Finding;
pub(crate) use finding::{ApiError, Fact, Suppression, written_findings};
pub(crate) use moment::Moment;
pub(crate) use podfate_api::{Outcome, Severity, Stage};
pub use rule::Rule;
pub(crate) use rule::{Denial, Source, Warning};
pub(crate) use sink::{Sink, Stop};
