//! What a Node object does not say about its node.

mod kubelet_api;
mod kubelet_process;
mod machine;
mod merge;
mod probe;
mod publish;
mod runtime;
mod subordinate_ids;

use podfate_api::AuditNodeAnswer;
use podfate_host::Policy;
use serde_json::Value;

pub use self::kubelet_api::API_TIMEOUT;
pub use self::probe::{Gap, Probe};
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
    pub audit: AuditNodeAnswer,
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
        let audit = judge.node(&reading.facts, reading.node.as_ref()).await?;
        Ok(NodeReport { facts: reading.facts, gaps: reading.gaps, audit })
    })
}
