//! The settings by which workloads are judged, and how an object reaches the cluster.

use crate::baseline::{BaselineEntry, Place};
use crate::group::StuckPods;
use crate::json::Json;
use crate::prelude::*;
use crate::words::FailOn;

/// The settings of a fleet or a run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Options {
    /// The namespace of objects that name none. The default is `default`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// Whether objects and host paths that are not given are really missing.
    #[serde(skip_serializing_if = "is_default")]
    pub complete: bool,
    /// The objects that the host looked for and did not find.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Named>,
    /// The version of the stock node, and of nodes that state none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kubelet_version: Option<String>,
    /// The node or pool on which `admit`, `explain` and `status` judge the pod.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// The time, in RFC 3339. The component has no clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
    /// Whether to note what was assumed to exist.
    #[serde(skip_serializing_if = "is_default")]
    pub verbose: bool,
    /// The findings that do not count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waivers: Vec<Waiver>,
    /// Further kinds that make pods.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub custom_kinds: Vec<CustomKind>,
    /// The images of all nodes, each once, where `gather` has kept them apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub node_images: Vec<NodeImage>,
    /// What `triage` found stuck in a live cluster. The predictions for its stored workloads are set beside that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub observed: Vec<StuckPods>,
    /// The findings of an earlier run, which stay in the answer as `known` and do not count.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub baseline: Vec<BaselineEntry>,
    /// What the same releases deployed before. That is what runs now, and what was wrong with it is `known`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<Vec<Earlier>>,
    /// The `rest` of `condense`, which stands for manifests that are left out. The load fails if it no longer does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condensed: Option<Json>,
    /// The change to try. With it, a run gives each workload's readiness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what_if: Option<Change>,
    /// The mildest verdict or readiness that fails a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fail_on: Option<FailOn>,
}

/// An object as it was deployed before.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Earlier {
    /// The object.
    pub object: Json,
    /// How it was applied.
    #[serde(default, skip_serializing_if = "is_default")]
    pub delivery: Delivery,
}

/// An object, by its kind and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Named {
    /// Such as `ConfigMap`.
    pub kind: String,
    /// Its name.
    pub name: String,
}

/// Keeps a rule's findings out of the verdict. The rule and the selectors are globs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Waiver {
    /// The rule's id.
    #[serde(default)]
    pub rule: String,
    /// Why its findings are accepted.
    #[serde(default)]
    pub reason: String,
    /// Only for workloads of this kind, or for pools with `NodePool`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// Only in this namespace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// Only for workloads or pools of this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The last day on which it holds, in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<String>,
}

/// A kind that makes pods from a template.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct CustomKind {
    /// Its API group. Without the key any group matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Its name.
    pub kind: String,
    /// The dotted path of its pod templates.
    pub template: String,
}

/// One name of an image that some node has.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NodeImage {
    /// The name, as the runtime lists it.
    pub name: String,
    /// The image's user, if that is a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uid: Option<i64>,
    /// The image's user, if that is a name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub username: String,
}

/// The change that `what-if` tries.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Change {
    /// The API server's version. The default is at least the kubelets'.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control_plane_version: Option<String>,
    /// The gates of the kubelets and the API server.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub feature_gates: BTreeMap<String, bool>,
    /// What every pod sets `hostUsers` to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host_users: Option<bool>,
    /// The kubelets' version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kubelet_version: Option<String>,
    /// The Pod Security level that every namespace enforces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pod_security: Option<String>,
    /// The pools or groups whose kubelets change. The default is all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pools: Vec<String>,
    /// Whether the kubelets restart, and so admit their running pods again.
    #[serde(skip_serializing_if = "is_default")]
    pub restart: bool,
}

/// How an object is applied, and what was not known when it was rendered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Delivery {
    /// The default is `helm` for an object with the label `app.kubernetes.io/managed-by: Helm`, and else `kubectl`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub applied_by: Option<Applier>,
    /// Whether the tool deletes an object that it cannot update, and makes it anew.
    #[serde(skip_serializing_if = "is_default")]
    pub recreates: bool,
    /// Whether the tool leaves an object in the cluster when its release no longer has it.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_removed: bool,
    /// The values that it was rendered without.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unresolved: Option<Box<Unresolved>>,
    /// Tells it from workloads of the same name in a baseline.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Place,
}

words! {
    /// The tool that sends an object to the API server. It decides whether an unknown field or a repeated key of a
    /// list is refused.
    Applier {
        /// `kubectl apply`.
        Kubectl = "kubectl",
        /// Flux, and Argo CD with `ServerSideApply`.
        ServerSide = "server-side",
        /// Helm, and any other tool that asks for no strict validation.
        Helm = "helm",
    }
}

/// The values that lie in the cluster and were not given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Unresolved {
    /// The placeholders that are left in the object, such as `${DOMAIN}`. What depends on one is `unknown`.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub texts: BTreeSet<String>,
    /// The objects with Helm values that were not given. The workload is `unknown`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<String>,
    /// The fields that those values cannot change. Errors at these fields stay errors.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub fixed: BTreeSet<String>,
}
