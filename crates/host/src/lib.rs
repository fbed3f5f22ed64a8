//! Asks the podfate policy what the kubelet will do with a pod.
//!
//! The policy is a WebAssembly component that makes every decision. This crate only loads it and calls it
//! within [`Limits`]. It embeds the component precompiled, so it needs no files and no cluster.
//!
//! ```
//! use podfate_host::{Policy, Verdict};
//! use serde_json::json;
//!
//! let pod = json!({
//!     "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
//!     "spec": {
//!         "securityContext": {"sysctls": [{"name": "net.core.somaxconn", "value": "1024"}]},
//!         "containers": [{"name": "web", "image": "nginx"}],
//!     },
//! });
//! // With no cluster objects, a stock node is assumed.
//! let fleet = Policy::embedded()?.load_fleet(vec![], vec![], &json!({}))?;
//! let workload = fleet.check(&pod.to_string())?.expect("a Pod is a workload");
//! assert_eq!(workload.verdict, Verdict::Fails);
//! assert_eq!(workload.pools[0].decision.reason, "SysctlForbidden");
//! # Ok::<(), podfate_host::Error>(())
//! ```
//!
//! [`Policy`] and [`Fleet`] are cheap to clone and may be called from many threads at once. Calls block, and
//! need 1 MiB of free stack. A call that traps or passes a limit fails alone: its instance is thrown away.

mod cache;
mod clock;
mod embedded;
mod engine;
mod error;
mod fleet;
mod fleet_instance;
mod instance;
mod kubelet;
mod limits;
mod policy;
mod program;
mod settings;
mod state;
mod stopwatch;
mod text;
mod wasi;
mod wit;

pub use cache::cache_folder;
pub use error::Error;
pub use fleet::Fleet;
pub use fleet_instance::FleetInstance;
pub use kubelet::{Admission, SandboxRequests};
pub use limits::Limits;
/// The requests and answers of the JSON operations, for [`Policy::ask`] and [`Fleet::ask`].
pub use podfate_api as api;
pub use podfate_api::{
    Decision, Description, Finding, InputError, Outcome, Pool, PoolDecision, Rule, Severity, Verdict, Workload,
};
pub use policy::Policy;
