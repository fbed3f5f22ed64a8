//! The one way in which the component asks for what it has not got: objects, images and paths in images.
//!
//! A host asks with a `goal`, supplies each need, and adds up the answers. When no need is left it asks with the goal
//! again, and with all `notes` so far. It is done when that gives no need, or none that the host can meet.

use crate::about::Resource;
use crate::explain::DiagnoseRequest;
use crate::json::Json;
use crate::options::{Named, NodeImage};
use crate::prelude::*;
use crate::run::Manifest;

/// One step of fetching: asks what a `goal` needs next, or hands over what was `supplied`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct GatherRequest {
    /// What the host is after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// With a goal: the notes of all earlier answers, unchanged.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Json>,
    /// What the host found for earlier needs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub supplied: Vec<Supplied>,
}

/// What a host gathers for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Goal {
    /// The control plane, the nodes and their facts.
    Nodes(NodesGoal),
    /// The other objects of a cluster file.
    Snapshot(SnapshotGoal),
    /// The objects that bear on manifests which are about to be applied.
    Manifests(ManifestsGoal),
    /// The workloads that stand for all pods, and the objects that bear on them.
    Workloads(WorkloadsGoal),
    /// The pods, their workloads and their events, for `triage`.
    Pods(PodsGoal),
    /// One pod and all that bears on it, for `diagnose`.
    Pod(PodGoal),
    /// What a webhook keeps up to date. The host supplies each object anew when it changes.
    Watch(WatchGoal),
    /// What manifests' images hold. The host asks on a fleet that has the ImageFacts so far.
    Images(ImagesGoal),
}

/// The control plane, the nodes and their facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct NodesGoal {
    /// Whether to use only what the agents have published.
    #[serde(skip_serializing_if = "is_default")]
    pub skip_kubelets: bool,
}

/// The objects of a cluster file, beside the nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SnapshotGoal {
    /// The namespaces whose objects are saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub namespaces: Vec<String>,
    /// Whether those of every namespace are.
    #[serde(skip_serializing_if = "is_default")]
    pub all_namespaces: bool,
    /// Whether their Secrets are read, for names and keys.
    #[serde(skip_serializing_if = "is_default")]
    pub secret_keys: bool,
    /// Whether their workloads are saved, as what runs now.
    #[serde(skip_serializing_if = "is_default")]
    pub workloads: bool,
}

/// The objects that bear on manifests which are about to be applied.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ManifestsGoal {
    /// The namespace of manifests that name none.
    pub namespace: String,
    /// The manifests' kinds, by the namespace that they name or by the empty one.
    pub kinds: BTreeMap<String, BTreeSet<String>>,
    /// Whether their namespaces' Secrets are read, for names and keys.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret_keys: bool,
}

/// The workloads that stand for all pods, and the objects that bear on them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct WorkloadsGoal {
    /// The one namespace to read. The default is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// A label selector.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub selector: String,
    /// Whether each pod counts by itself, as when kubelets restart.
    #[serde(skip_serializing_if = "is_default")]
    pub every_pod: bool,
    /// Whether their namespaces' Secrets are read, for names and keys.
    #[serde(skip_serializing_if = "is_default")]
    pub secret_keys: bool,
    /// Whether the events are read too, for `triage`.
    #[serde(skip_serializing_if = "is_default")]
    pub with_events: bool,
}

/// The pods, their workloads and their events.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct PodsGoal {
    /// The one namespace to read. The default is all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// A label selector.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub selector: String,
    /// A workload that must be among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Named>,
}

/// One pod and all that bears on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PodGoal {
    /// The pod's namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
}

/// What a webhook keeps up to date.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct WatchGoal {}

/// What manifests' images hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ImagesGoal {
    /// The manifests. One that cannot be read needs nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub manifests: Vec<Manifest>,
    /// Whether to ask for paths too.
    #[serde(skip_serializing_if = "is_default")]
    pub files: bool,
}

/// A need, and what the component must be told with its answer.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Wanted {
    /// What to fetch.
    pub need: Need,
    /// To be given back unchanged.
    pub tag: Json,
}

/// Something for a host to fetch.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Need {
    /// One object of the cluster, or a list. Supply `objects`.
    Objects(ObjectsNeed),
    /// The API server's version and metrics. Supply `program`.
    ApiServer(ApiServerNeed),
    /// A kubelet's configuration and metrics. Supply `program`.
    Kubelet(KubeletNeed),
    /// An image's manifest and configuration. Supply its ImageFacts in `objects`.
    Image(ImageNeed),
    /// What lies at a path in an image. Supply its ImageFacts again, with that.
    Path(PathNeed),
}

/// One object of the cluster, or a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ObjectsNeed {
    /// Their kind.
    pub of: Resource,
    /// Absent for every namespace, and for a kind that has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    /// The one object to get.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Only those with these fields.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub field_selector: String,
    /// Only those with these labels.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label_selector: String,
    /// Whether to keep the objects, and supply only their `apiVersion`, `kind` and `metadata`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline_only: bool,
}

/// The API server's version and metrics.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ApiServerNeed {}

/// A kubelet's configuration and metrics.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct KubeletNeed {
    /// Its node's name.
    pub node: String,
}

/// An image's manifest and configuration.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ImageNeed {
    /// Its full name.
    pub image: String,
    /// Those of its `unread` platforms that a pool pulls, as indices.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub platforms: Vec<usize>,
}

/// What lies at a path in an image.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct PathNeed {
    /// The image's full name.
    pub image: String,
    /// An index into its platforms.
    pub platform: usize,
    /// The path.
    pub path: String,
}

/// What a host found for one need. A long list may come in parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Supplied {
    /// The need's tag.
    pub tag: Json,
    /// The objects, each with its `apiVersion` and `kind`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Json>,
    /// Whether further objects of this list follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub more: bool,
    /// What the API server or a kubelet says of itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Program>,
    /// Why there are no objects, no version or no configuration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
}

/// What the API server or a kubelet says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Program {
    /// The API server's `gitVersion`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// The `kubeletconfig` of a kubelet's `/configz`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub configuration: Option<Json>,
    /// The metric `kubernetes_feature_enabled`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub feature_gates: BTreeMap<String, bool>,
    /// The metric `kubelet_cgroup_version`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cgroup_version: Option<u8>,
    /// Why the metrics could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub metrics_failure: Option<Failure>,
}

/// Why a need was not met.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Failure {
    /// What sort of failure it is.
    pub kind: FailureKind,
    /// The cause, for the user.
    pub message: String,
}

words! {
    /// The sorts of failure that the component tells apart.
    FailureKind {
        /// The object does not exist, or the cluster does not serve its kind.
        NotFound = "not-found",
        /// A permission is missing.
        Forbidden = "forbidden",
        /// No answer came, or another error.
        Other = "other",
    }
}

/// What one step of fetching gives. A host appends each list to those of the earlier steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Gathered {
    /// What to fetch next.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Wanted>,
    /// What the component must remember.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Json>,
    /// The control plane, the nodes and their facts, for a fleet's `cluster`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<Json>,
    /// The other objects for a fleet's `cluster`. A later one replaces an earlier one of its name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Json>,
    /// For the option `nodeImages`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub node_images: Vec<NodeImage>,
    /// For the option `missing`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<Named>,
    /// The workloads to judge, as indices into all objects that were supplied in outline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub selected: Vec<usize>,
    /// The events for `triage`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Json>,
    /// The request for `diagnose`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnose: Option<DiagnoseRequest>,
    /// What stays unknown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
    /// The objects that cannot be read and are left out. Where that matters, `unread` has them too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<Unread>,
    /// The kinds of workload that could not be listed. With any, an answer is no pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlisted: Vec<Unread>,
}

impl Gathered {
    /// Adds a later step's answer.
    pub fn append(&mut self, later: Self) {
        self.needs.extend(later.needs);
        self.notes.extend(later.notes);
        self.nodes.extend(later.nodes);
        self.objects.extend(later.objects);
        self.node_images.extend(later.node_images);
        self.missing.extend(later.missing);
        self.selected.extend(later.selected);
        self.events.extend(later.events);
        self.diagnose = later.diagnose.or(self.diagnose.take());
        self.unread.extend(later.unread);
        self.left_out.extend(later.left_out);
        self.unlisted.extend(later.unlisted);
    }
}

/// Something that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Unread {
    /// What it is, such as `the PriorityClasses`.
    pub subject: String,
    /// The node that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<String>,
    /// Why not.
    pub failure: Failure,
}
