//! What a run has found.

use crate::check::Pool;
use crate::finding::{Finding, InputError};
use crate::prelude::*;
use crate::words::{Novelty, Outcome, Readiness, Stage, State, Verdict};

/// Which object of a run is meant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Position {
    /// Its place in the report. An object has the same row on every cluster.
    pub row: usize,
    /// The index of its release.
    pub release: usize,
    /// Its index there.
    pub manifest: usize,
}

/// What one cluster makes of one object. With neither a workload nor an error, the object makes no pod and is sound.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    /// Which object.
    pub position: Position,
    /// The index of the cluster.
    pub cluster: usize,
    /// What becomes of its pods.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workload: Option<Judged>,
    /// Why it could not be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<InputError>,
}

/// A workload on one cluster. Each finding stands once, and the pools refer to it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Judged {
    /// The object's kind.
    pub kind: String,
    /// The namespace that it was judged in.
    pub namespace: String,
    /// The object's name.
    pub name: String,
    /// How it stands to what runs now. Absent if nobody said what does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Novelty>,
    /// Its answer as a whole.
    pub standing: Standing,
    /// First those that hold whatever the pool, then those of the pools.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// How many of them hold whatever the pool.
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_findings: usize,
    /// The pools that it reaches, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pools: Vec<OnPools>,
}

/// The answer for a workload as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// The word to show.
    pub state: State,
    /// Whether it reaches the line that the option `failOn` draws.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fails_the_run: bool,
    /// The sum over its pools, after the change if there is one.
    pub verdict: Verdict,
    /// The verdict without the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Verdict>,
    /// What the difference means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub readiness: Option<Readiness>,
}

/// What becomes of a workload's pod on pools that answer alike.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct OnPools {
    /// The pools.
    pub names: Vec<String>,
    /// The word to show.
    pub state: State,
    /// How far the API server and the kubelet let the pod get. Absent if a change puts the pools out of reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    /// Without a change: whether the pod starts, if that is certain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starts: Option<bool>,
    /// Without a change: who stops it first, if anyone does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// Without a change: the first objection's reason.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reason: String,
    /// Without a change: the first objection's message.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The outcome without the change. Absent if the pools were out of reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Outcome>,
    /// What the difference means.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub readiness: Option<Readiness>,
    /// Indices into the workload's findings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<usize>,
}

/// The sum of a run.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Conclusion {
    /// Each workload over all its clusters, by row.
    pub workloads: Vec<Row>,
    /// The pools of each cluster that took part.
    pub clusters: Vec<ClusterPools>,
    /// The counts, and what was not looked at.
    pub summary: Summary,
    /// How the run ends.
    pub exit: Exit,
    /// What `podfate check` exits with.
    pub exit_code: u8,
}

/// One workload over all its clusters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The row of its results.
    pub row: usize,
    /// Its answer as a whole.
    pub standing: Standing,
}

/// One cluster's pools.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ClusterPools {
    /// The index of the cluster.
    pub cluster: usize,
    /// Every pool, reached or not.
    pub pools: Vec<Pool>,
    /// Those whose own readiness fails the run.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub failed_pools: BTreeSet<String>,
    /// What is wrong with the cluster's description.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
}

/// The counts that end every report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The workloads that were judged.
    pub checked: usize,
    /// Those that fail the run.
    pub failed: usize,
    /// How many have each verdict, if no change was tried.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub verdicts: BTreeMap<String, usize>,
    /// How many have each readiness, if one was.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub readiness: BTreeMap<String, usize>,
    /// How many have each state.
    pub states: BTreeMap<State, usize>,
    /// The objects that make no pod.
    pub skipped: usize,
    /// How many of them there are of each kind.
    pub skipped_kinds: BTreeMap<String, usize>,
    /// The workloads' findings that a waiver covers.
    pub waived: usize,
    /// Those that the baseline knows.
    pub known: usize,
    /// The options' waivers that have expired or covered nothing.
    pub unused_waivers: Vec<UnusedWaiver>,
    /// What the rules could not look at.
    pub not_checked: Vec<Gap>,
}

/// A waiver that covered nothing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct UnusedWaiver {
    /// Its place among the options' waivers.
    pub index: usize,
    /// Its rule.
    pub rule: String,
    /// The day on which it ended, if that is why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expired: Option<String>,
}

/// Something that no answer could take into account.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Gap {
    /// A stable id, such as `images`.
    pub id: String,
    /// What it is, and how to supply it.
    pub message: String,
}

words! {
    /// How a run ends.
    Exit {
        /// Nothing fails: exit code 0.
        Passed = "passed",
        /// A workload or a pool fails the run: exit code 1.
        Failed = "failed",
        /// Some of the input could not be read, rendered or judged: exit code 2.
        Incomplete = "incomplete",
        /// The input holds no workload: exit code 2.
        NoWorkload = "no-workload",
        /// No workload reaches a pool, so the change was tried on nothing: exit code 2.
        NothingTried = "nothing-tried",
    }
}
