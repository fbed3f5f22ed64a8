//! Drives a whole run of the podfate policy, which makes every decision.
//!
//! [`run`] answers as the operation `run` does. Unlike that one call, it uses every core, and an object that passes a
//! limit costs only its own result. [`gather`] and [`gather_images`] fetch what the policy asks for from a [`Source`].
//!
//! ```
//! use podfate_api::{Exit, Json, Manifest, Release, RunRequest, State};
//!
//! let pod = r#"{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"},
//!     "spec": {"hostNetwork": true, "hostUsers": false, "containers": [{"name": "web", "image": "nginx"}]}}"#;
//! let manifests = vec![Manifest { object: Some(Json::new(pod)?), ..Default::default() }];
//! let releases = vec![Release { name: "shop".into(), manifests, ..Default::default() }];
//! let answer = podfate_run::run(&podfate_host::Policy::embedded()?, &RunRequest { releases, ..Default::default() })?;
//! assert_eq!(answer.conclusion.workloads[0].standing.state, State::Fails);
//! assert_eq!(answer.conclusion.exit, Exit::Failed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod gather;
mod images;
mod judge;
mod planned;
mod triage;

pub use self::error::Error;
pub use self::gather::{Gathering, Source, Supply, ask_needs, gather, supply};
pub use self::images::gather_images;
pub use self::judge::run;
pub use self::triage::triage_requests;
