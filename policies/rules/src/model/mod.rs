//! The words that every stage shares: pods, workloads, versions, rules and findings.

pub(crate) mod capabilities;
pub(crate) mod controller;
mod effect;
mod example;
mod finding;
pub(crate) mod kinds;
pub(crate) mod operators;
mod outcome;
pub(crate) mod pod;
mod rule;
mod sink;
pub(crate) mod sysctl;
pub(crate) mod versions;
pub(crate) mod workload;
pub(crate) mod written;

pub use effect::Severity;
pub(crate) use effect::{Effect, KubeletRefusal, Replicas};
pub(crate) use example::Example;
#[cfg(test)]
pub(crate) use example::Form;
pub use finding::Finding;
pub(crate) use finding::{ApiError, Fact, Suppression};
pub(crate) use outcome::Moment;
pub use outcome::{Outcome, Stage};
pub use rule::Rule;
pub(crate) use rule::{Denial, Source, Warning};
pub(crate) use sink::{Sink, Stop};
