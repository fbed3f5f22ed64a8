//! A whole run: releases on clusters.
//!
//! `run` does it in one call. A host with several threads calls `plan`, loads a fleet for each batch, calls `judge` on
//! shares of it, and gives all tallies to `finish`. Both ways give the same answer.

use crate::json::Json;
use crate::options::{Delivery, Earlier, Options};
use crate::prelude::*;
use crate::report::{Conclusion, Judgement, Position};

/// The environment of releases that nothing assigns to a cluster.
pub const DEFAULT_ENVIRONMENT: &str = "default";

/// Whether a name that the user gave means an environment. One that is named by a folder may go by that folder's own
/// name, so `prod` means `clusters/prod`.
pub fn is_same_environment(given: &str, environment: &str) -> bool {
    environment.strip_suffix(given).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// Judges releases on clusters, as `podfate check` and `podfate what-if` do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct RunRequest {
    /// The default is one cluster with a stock node.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<Cluster>,
    /// What is applied.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub releases: Vec<Release>,
    /// What the same sources deployed before, as for `podfate check --since`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Vec<Release>>,
    /// The settings of the run.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    /// What else decides the exit code.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: Ending,
}

/// The results of a run.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct RunAnswer {
    /// One for each object on each of its clusters, by row.
    pub results: Vec<Judgement>,
    /// The releases that were judged apart, since they hold different objects of one name.
    pub rivals: BTreeSet<String>,
    /// The sum of them all.
    pub conclusion: Conclusion,
}

/// One cluster of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Cluster {
    /// A run over several clusters names each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether it takes only the environment of its name. The other clusters take all the rest.
    #[serde(skip_serializing_if = "is_default")]
    pub is_for_environment: bool,
    /// The objects of its cluster files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Json>,
    /// Their kinds. With these, `plan` needs no objects.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kinds: Option<BTreeSet<String>>,
}

/// What one tool applies in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Release {
    /// Such as `shop/web`, or the path of its folder.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The releases with the same one meet in a cluster. The default is `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    /// The path of the release that it stems from. A family is never judged apart. The default is its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
    /// Where it is defined, which tells it from another release of its name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub origin: String,
    /// The one cluster that it was rendered for. The default is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster: Option<usize>,
    /// Its objects.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manifests: Vec<Manifest>,
}

/// One object of a release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Manifest {
    /// The object. With the option `whatIf`, as it renders after the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Json>,
    /// What identifies it. With this, `plan` needs the object only if it asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head: Option<Head>,
    /// The object before the change, if that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Json>,
    /// Whether the release makes no such object before the change.
    #[serde(skip_serializing_if = "is_default")]
    pub is_new: bool,
    /// Whether it is only there for the others to see, and is not judged.
    #[serde(skip_serializing_if = "is_default")]
    pub is_context: bool,
    /// When it is applied. It sees the objects of its release that do not come later.
    #[serde(skip_serializing_if = "is_default")]
    pub order: Order,
    /// How it is applied. Of its place, only the folder counts.
    #[serde(skip_serializing_if = "is_default")]
    pub delivery: Delivery,
}

/// What identifies an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Head {
    /// Its `apiVersion`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub api_version: String,
    /// Its `kind`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// Its `metadata.namespace`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// Its `metadata.name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// When, within its release, an object is applied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Copy, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Order {
    /// Helm's hook, or Argo CD's phase.
    #[serde(skip_serializing_if = "is_default")]
    pub phase: SyncPhase,
    /// Its weight or wave within the phase.
    #[serde(skip_serializing_if = "is_default")]
    pub wave: i64,
}

words! {
    /// The parts of an install.
    #[derive(Default)]
    SyncPhase {
        /// A hook that runs first.
        Before = "before",
        #[default]
        /// No hook.
        Main = "main",
        /// A hook that finds the release in place.
        After = "after",
    }
}

/// What decides a run's exit code, beside its findings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Copy, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Ending {
    /// Whether the host could not read or render some of the input.
    #[serde(skip_serializing_if = "is_default")]
    pub is_incomplete: bool,
    /// Whether a run may judge nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub allow_empty: bool,
    /// Whether the findings become a baseline, and so fail nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub accept_findings: bool,
}

/// Tells which objects of a run are applied together, and on which cluster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PlanRequest {
    /// As for `run`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<Cluster>,
    /// As for `run`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub releases: Vec<Release>,
    /// As for `run`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Vec<Release>>,
    /// As for `run`.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
}

/// How to judge a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// The objects to give in full before asking again, by release and manifest. The other keys are then empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<(usize, usize)>,
    /// Every cluster that takes part has at least one.
    pub batches: Vec<Batch>,
    /// The releases that are judged apart, since they hold different objects of one name.
    pub rivals: BTreeSet<String>,
}

impl Plan {
    /// All `manifests` of a batch's fleet, by release and manifest.
    pub fn context_of<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = (usize, usize)> {
        let base = batch.extends.and_then(|index| self.batches.get(index));
        base.into_iter().chain([batch]).flat_map(|batch| batch.context.iter().copied())
    }
}

/// Objects that are judged on one fleet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    /// The index of the cluster whose objects the fleet is loaded with.
    pub cluster: usize,
    /// The index of an earlier batch, whose `context` stands before this one's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extends: Option<usize>,
    /// The fleet's `manifests`, by release and manifest.
    pub context: Vec<(usize, usize)>,
    /// The fleet's option `earlier`, by earlier release and manifest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Vec<(usize, usize)>>,
    /// The objects to judge.
    pub judged: Vec<Position>,
}

impl Batch {
    /// The option `earlier` of its fleet, taken from a run's `earlier` releases.
    pub fn earlier_among(&self, releases: &[Release]) -> Option<Vec<Earlier>> {
        let earlier = |&(release, index): &(usize, usize)| {
            let Manifest { object, delivery, .. } = releases.get(release)?.manifests.get(index)?;
            Some(Earlier { object: object.clone()?, delivery: delivery.clone() })
        };
        Some(self.earlier.as_ref()?.iter().filter_map(earlier).collect())
    }
}

/// Asks which manifests a further fleet can do without, so that it need not read every workload again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CondenseRequest {}

/// A fleet's manifests in short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Condensed {
    /// The indices of the manifests that are still needed.
    pub kept: Vec<usize>,
    /// The option `condensed`, which stands for the others.
    pub rest: Json,
}

/// Judges a share of a batch on its fleet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct JudgeRequest {
    /// The batch's cluster.
    #[serde(skip_serializing_if = "is_default")]
    pub cluster: usize,
    /// That cluster's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_name: Option<String>,
    /// A release, with only the manifests to judge.
    #[serde(skip_serializing_if = "is_default")]
    pub release: Release,
    /// The plan's position for each of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<Position>,
    /// Whether the tally is to hold the pools. Ask for that once for each cluster.
    #[serde(skip_serializing_if = "is_default")]
    pub with_pools: bool,
}

/// The results of a share.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct JudgeAnswer {
    /// One for each manifest.
    pub results: Vec<Judgement>,
    /// To be given to `finish` unchanged.
    pub tally: Json,
}

/// Sums up a run, and decides its exit code.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct FinishRequest {
    /// Those of every call of `judge`, in the order of the plan.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tallies: Vec<Json>,
    /// The rows for which a call trapped or passed a limit.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub failed_rows: BTreeSet<usize>,
    /// As for `run`.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    /// As for `run`.
    #[serde(skip_serializing_if = "is_default")]
    pub ending: Ending,
}
