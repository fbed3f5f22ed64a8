//! The words that every stage shares: pods, workloads, versions, rules and findings.

pub(crate) mod capabilities;
pub(crate) mod controller;
mod example;
mod finding;
pub(crate) mod kinds;
pub(crate) mod operators;
mod outcome;
pub(crate) mod pod;
mod rule;
pub(crate) mod sysctl;
pub(crate) mod versions;
pub(crate) mod workload;
pub(crate) mod written;

pub(crate) use example::Example;
#[cfg(test)]
pub(crate) use example::Form;
pub(crate) use finding::Fact;
pub use finding::{Finding, Severity};
pub(crate) use outcome::{Moment, Stop};
pub use outcome::{Outcome, Stage};
pub use rule::Rule;
pub(crate) use rule::{Denial, Source};
