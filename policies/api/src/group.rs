//! Live pods that share a cause of trouble.

use crate::prelude::*;

/// The pods that share a workload and a cause.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    /// The kind of the workload at the top.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// The pods' names. Empty for a workload that has none.
    pub pods: Vec<String>,
    /// Whether something holds them up.
    pub stuck: bool,
    /// Where the cause lies.
    pub cause: Cause,
    /// The cause in one line.
    pub headline: String,
    /// What to do.
    pub next: String,
    /// Whether `diagnose` has more to say of one of the pods. Without pods: whether `triage` has, on a fleet that knows more.
    pub worth_a_look: bool,
}

/// Pods that a live cluster shows as stuck.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StuckPods {
    /// The kind of the workload at the top.
    pub kind: String,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// The pods' names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pods: Vec<String>,
    /// Where the cause lies.
    pub cause: Cause,
    /// The cause in one line.
    pub headline: String,
}

impl Group {
    /// The group as the option `observed` takes it, if it is stuck.
    pub fn into_stuck(self) -> Option<StuckPods> {
        let Self { kind, namespace, name, pods, cause, headline, stuck, .. } = self;
        stuck.then_some(StuckPods { kind, namespace, name, pods, cause, headline })
    }
}

words! {
    /// Where the cause of a pod's trouble lies.
    Cause {
        /// The pod runs, or has finished.
        None = "none",
        /// Nothing has gone wrong so far.
        Starting = "starting",
        /// The kubelet's own rules.
        Kubelet = "kubelet",
        /// The container runtime.
        Runtime = "runtime",
        /// The scheduler finds no node.
        Scheduling = "scheduling",
        /// An image cannot be pulled.
        ImagePull = "image-pull",
        /// The network plugin.
        Network = "network",
        /// A volume or its driver.
        Storage = "storage",
        /// The node is gone or unwell.
        Node = "node",
        /// The program exits or fails its probes.
        Application = "application",
        /// The pod was evicted.
        Eviction = "eviction",
        /// The pod is being deleted.
        Deletion = "deletion",
        /// The pod was never made.
        Controller = "controller",
    }
}
