//! The WIT's typed functions. Objects and options are JSON text.

use podfate_api::{Decision, InputError, Pool, StatusReport, Workload};
use serde_json::Value;

pub use super::staged::Staged;
use super::{request, status};
use crate::base::guarded::Secrets;
use crate::base::prelude::*;
use crate::base::{self, json};
use crate::engine::Fleet;

/// What the kubelet asks of the runtime, as proto JSON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requests {
    pub decision: Decision,
    pub sandbox: Option<String>,
    pub containers: Vec<(String, String)>,
    pub hosts_file: Option<String>,
}

pub fn load(cluster: Staged, manifests: &[String], options: &str) -> Result<Fleet, InputError> {
    Ok(cluster.load(&Vec::from_iter(manifests.iter().map(String::as_str)), request::options(options)?)?)
}

/// Applies [`podfate_api::Changes`]. False if the fleet must be loaded anew, and not be asked until then.
pub fn update(fleet: &mut Fleet, changes: &str) -> Result<bool, InputError> {
    Ok(fleet.update(&json::read_text(changes).map_err(|error| error.within("changes"))?).is_some())
}

pub fn pools(fleet: &Fleet) -> Vec<Pool> {
    fleet.pools().pools
}

/// `None` if the object makes no pod.
pub fn check(fleet: &Fleet, object: &str) -> Result<Option<Workload>, InputError> {
    Ok(fleet.judge(&json::parse(object)?)?.map(Into::into))
}

pub fn admit(fleet: &Fleet, pod: &str) -> Result<Decision, InputError> {
    Ok(fleet.admission(&parse(pod, "pod")?).map_err(about_pod)?.into())
}

/// Gives Secrets' real values, since a kubelet sends these on.
pub fn build(fleet: &Fleet, pod: &str) -> Result<Requests, InputError> {
    let explanation = fleet.explanation_with(&parse(pod, "pod")?, Secrets::Shown).map_err(about_pod)?;
    let built = explanation.built;
    Ok(Requests {
        decision: explanation.decision.into(),
        sandbox: built.sandbox.map(|request| request.to_string()),
        containers: built.containers.into_iter().map(|(name, config)| (name, config.to_string())).collect(),
        hosts_file: built.etc_hosts,
    })
}

pub fn settle(fleet: &Fleet, pod: &str, runtime: &str) -> Result<StatusReport, InputError> {
    Ok(status::settle(fleet, &parse(pod, "pod")?, &parse(runtime, "runtime")?).map_err(about_pod)?)
}

pub fn preserve(old: &str, new: &str) -> Result<StatusReport, InputError> {
    let names @ [old_name, new_name] = ["old-status", "new-status"];
    Ok(status::preserve(&parse(old, old_name)?, &parse(new, new_name)?, names)?)
}

fn parse(text: &str, argument: &str) -> Result<Value, base::InputError> {
    json::parse(text).map_err(|error| error.within(argument))
}

/// The WIT's functions call their object `pod`.
fn about_pod(error: base::InputError) -> base::InputError {
    if error.input == "object" { error.within("pod") } else { error }
}
