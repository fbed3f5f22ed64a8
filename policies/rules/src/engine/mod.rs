//! The one pipeline: a workload makes a pod, and the pod meets each stage on each pool that it reaches.
//!
//! `check`, `explain`, `what-if`, `review` and `diagnose` are views of its result, and [`failing`] alone says what
//! counts as a failure. So they cannot differ on whether a pod fails, or on which pool is worst.

pub(crate) mod audit;
mod baseline;
pub(crate) mod capabilities;
pub(crate) mod catalogue;
pub(crate) mod context;
mod decision;
pub(crate) mod diagnosis;
mod expected_pod;
pub(crate) mod explanation;
mod failing;
mod fleet;
pub(crate) mod images;
pub(crate) mod live;
mod options;
mod others;
mod peers;
mod pipeline;
pub(crate) mod pools;
mod release;
pub(crate) mod review;
pub(crate) mod status;
mod templates;
mod unresolved;
pub(crate) mod waivers;
pub(crate) mod what_if;
mod workload;
mod workload_id;

pub use decision::{Decision, PoolDecision};
pub use failing::Verdict;
pub(crate) use failing::over_clusters;
pub use fleet::Fleet;
pub use pools::PoolSummary;
pub use workload::Workload;
