//! One pod on one node, predicted and observed.

use crate::check::Decision;
use crate::group::{Cause, Group};
use crate::json::Json;
use crate::options::Named;
use crate::prelude::*;
use crate::words::Verdict;

/// Follows one pod on one node, down to the requests that the container runtime gets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ExplainRequest {
    /// A Pod, or any workload.
    pub object: Json,
    /// Whether to give Secrets' values in place of their names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub show_secrets: bool,
}

/// One pod on one node, with what the kubelet would ask of the runtime. CRI messages are proto JSON.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, schemars(extend("x-embeds" = "Decision")))]
pub struct Explanation {
    /// The node or pool. Absent for a pod that reaches none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// The workload's verdict on this node.
    pub verdict: Verdict,
    /// Whether `podfate explain` exits 1.
    pub fails_the_run: bool,
    /// The pod's fate. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub decision: Decision,
    /// The phase that a rejection leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phase: Option<String>,
    /// The RunPodSandboxRequest, if the kubelet gets that far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<Value>,
    /// Each container's ContainerConfig.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub containers: BTreeMap<String, Value>,
    /// The reason and message of each container that cannot be created.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub container_errors: BTreeMap<String, Value>,
    /// The hosts file that the kubelet writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub etc_hosts: Option<String>,
    /// The pods that the kubelet evicts to make room.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub preempted: Vec<String>,
    /// The Warning events that the kubelet writes.
    pub events: Vec<Event>,
}

/// A Warning event that is predicted for a pod.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Event {
    /// Such as `FailedMount`.
    pub reason: String,
    /// The kubelet's words.
    pub message: String,
    /// The container that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub container: Option<String>,
}

/// Explains a stored pod, beside what the cluster reports of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct DiagnoseRequest {
    /// The Pod.
    pub object: Json,
    /// The list of its events. Any other value says that they could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Json>,
    /// Its Node, or `false` if that is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Json>,
}

/// Why a live pod is stuck.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, schemars(extend("x-embeds" = "Explanation")))]
pub struct DiagnoseAnswer {
    /// What the rules predict. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub predicted: Explanation,
    /// What the cluster reports.
    pub observed: Observed,
    /// How the two stand to each other.
    pub diagnosis: Diagnosis,
}

/// What holds a pod up at present, by its status, its node and its events.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Observed {
    /// The pod's phase.
    pub phase: String,
    /// The cluster's reason.
    pub reason: String,
    /// The cluster's message.
    pub message: String,
    /// The container that it is about.
    pub container: Option<String>,
    /// The pod's Warning events, oldest first.
    pub events: Vec<ObservedEvent>,
}

/// A Warning event that the cluster has for a pod.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ObservedEvent {
    /// Such as `FailedMount`.
    pub reason: String,
    /// Its message.
    pub message: String,
    /// How often it has happened.
    pub count: u64,
    /// When it last did, in RFC 3339.
    pub last_seen: String,
}

/// The cause of a pod's trouble, and what to do next.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    /// Whether something holds the pod up.
    pub stuck: bool,
    /// Where the cause lies.
    pub cause: Cause,
    /// How the prediction stands to it.
    pub agreement: Agreement,
    /// The cause in one line.
    pub headline: String,
    /// The cause and the agreement in a sentence.
    pub summary: String,
    /// What to do.
    pub next: String,
}

words! {
    /// How a prediction stands to what the cluster reports.
    Agreement {
        /// The pod fails as predicted, or runs with no failure predicted.
        Confirmed = "confirmed",
        /// Something that podfate does not predict holds the pod up.
        Elsewhere = "elsewhere",
        /// A party that podfate follows objects, and podfate predicts no objection or another.
        Unpredicted = "unpredicted",
        /// The pod got past a failure that podfate predicts.
        Contradicted = "contradicted",
        /// The pod is still starting.
        TooEarly = "too-early",
    }
}

/// Groups one namespace's pods by their workload and by what holds them up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TriageRequest {
    /// The pods and workloads.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Json>,
    /// The Warning events.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Json>,
    /// The one workload to look at. Its kind may be in any case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Named>,
}

/// One namespace's pods, grouped.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TriageAnswer {
    /// The groups, by kind and name.
    pub groups: Vec<Group>,
}

/// Tells whether a stored pod did what podfate predicts of it on its node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct VerifyRequest {
    /// The Pod.
    pub object: Json,
    /// Its events.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Json>,
    /// Its Node, or `false` if that is gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<Json>,
}

/// Whether a prediction came true.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct VerifyAnswer {
    /// Null while the pod has neither started nor been refused.
    pub verification: Option<Verification>,
}

/// A prediction beside what happened.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    /// Whether they agree.
    pub result: Verified,
    /// The cluster's reason for a refusal, or the rule behind a false alarm.
    pub reason: String,
    /// The message that goes with it.
    pub message: String,
}

words! {
    /// Whether a prediction and what happened agree.
    Verified {
        /// They do.
        Agreed = "agreed",
        /// The kubelet or the runtime refused the pod, which was predicted to start or to fail in another way.
        Missed = "missed",
        /// The pod was predicted to fail, and started.
        FalseAlarm = "false-alarm",
        /// A fact that nobody gave would have decided.
        Unknown = "unknown",
    }
}
