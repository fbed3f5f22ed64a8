//! The one pipeline: a workload makes a pod, and the pod meets each stage on each pool that it reaches.
//!
//! `check`, `explain`, `what-if`, `review` and `diagnose` are views of its result, and [`failing`] alone says what
//! counts as a failure. So they cannot differ on whether a pod fails, or on which pool is worst.

pub(crate) mod audit;
mod baseline;
mod capabilities;
pub(crate) mod catalogue;
mod condensed;
mod decision;
pub(crate) mod diagnosis;
mod expected_pod;
pub(crate) mod explanation;
mod failing;
mod fleet;
pub(crate) mod gather;
mod head;
mod keep_away;
mod live;
mod options;
mod others;
mod peers;
mod pipeline;
mod pools;
mod release;
pub(crate) mod review;
pub(crate) mod run;
mod running;
pub(crate) mod state;
mod status;
mod submissions;
mod templates;
mod unresolved;
mod update;
mod waivers;
pub(crate) mod what_if;
mod workload;
mod workload_id;

pub(crate) use decision::{Decision, PoolDecision};
pub use fleet::Fleet;
pub(crate) use options::Options;
pub(crate) use workload::Workload;
