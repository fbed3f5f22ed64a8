//! What a Node object does not say about its node.

mod kubelet_api;
mod kubelet_process;
mod machine;
mod probe;
mod publish;
mod runtime;
mod subordinate_ids;

use podfate_host::{Finding, Policy};
use serde_json::Value;

pub use self::probe::{API_TIMEOUT, Gap, Probe};
pub use self::publish::Publisher;
use crate::args::{Mode, NodeArgs};
use crate::judge::Judge;

/// The result of [`probe_once`].
#[non_exhaustive]
pub struct NodeReport {
    /// The NodeFacts object.
    pub facts: Value,
    /// What could not be read, and so is left out of it.
    pub gaps: Vec<Gap>,
    /// What the policy holds against the node.
    pub findings: Vec<Finding>,
}

/// Probes this machine as the agent does, and writes nothing. Access to the cluster is optional.
pub fn probe_once(args: &NodeArgs, policy: &Policy) -> anyhow::Result<NodeReport> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let access = match args.access().await {
            Err(_) if !args.names_kubeconfig() => None,
            access => Some(access?),
        };
        let judge = Judge::new(policy, Mode::Audit, &[])?;
        let reading = Probe::new(args, access)?.read().await;
        let findings = judge.node(&reading.facts, reading.node.as_ref()).await?;
        Ok(NodeReport { facts: reading.facts, gaps: reading.gaps, findings })
    })
}

/// Lays `patch` over `target`: objects are merged key by key, null removes a key, and anything else replaces.
fn merge(target: &mut Value, patch: Value) {
    let Value::Object(patch) = patch else { return *target = patch };
    if !target.is_object() {
        *target = Value::Object(Default::default());
    }
    for (key, value) in patch {
        match (value, target.as_object_mut()) {
            (Value::Null, Some(fields)) => drop(fields.remove(&key)),
            (value, _) => merge(&mut target[&key], value),
        }
    }
}
