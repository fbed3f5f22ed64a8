//! What the component writes for itself to read in a later call. Hosts carry it and do not read it.

use podfate_api::{Json, ObjectsNeed, Unread};
use serde::{Deserialize, Serialize};

use crate::base::prelude::*;
use crate::cluster::objects::inventory::Entry;
use crate::cluster::policies::spec::{ParamKind, ParamRef};

/// Why something was asked for.
#[derive(Deserialize, Serialize)]
pub(super) enum Tag {
    /// Without `is_required`, a failure is only a gap.
    ApiServer {
        is_required: bool,
    },
    Nodes {
        ask_kubelets: bool,
        is_required: bool,
    },
    NodeFacts {
        ask_kubelets: bool,
    },
    /// `published` is the NodeFacts of the node's agent.
    Kubelet {
        node: String,
        published: Option<Json>,
    },
    Referents(Box<Fetch>),
    Policies(Box<PolicyFetch>),
    /// With `is_noted`, the conclusion needs their outlines.
    Workloads {
        resource: String,
        is_noted: bool,
    },
    Events,
    Pod(PodPart),
    Watched(Watched),
    WatchedApiServer,
    Image,
}

/// One request for objects that pods refer to.
#[derive(Deserialize, Serialize)]
pub(super) struct Fetch {
    pub need: ObjectsNeed,
    pub purpose: Purpose,
    /// Whether the named object is one that many clusters lack. It has no place in the Inventory.
    pub is_optional: bool,
    /// For volumes: the namespaces whose claims count. Empty for all.
    pub holders: Vec<String>,
}

/// What the objects that pods refer to are read for.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) enum Purpose {
    /// A file, so a namespace must exist, and the Inventory tells what could not be read.
    Snapshot,
    /// Manifests that are to be added, so quotas keep what is in use.
    Manifests,
    /// What runs already.
    Running,
    /// A webhook's cache.
    Watch,
}

/// One request for admission policies, or for what belongs to them.
#[derive(Deserialize, Serialize)]
pub(super) struct PolicyFetch {
    pub need: ObjectsNeed,
    /// The versions to try next if this one is not served, with spaces between them.
    pub older_versions: String,
    pub role: PolicyRole,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub(super) enum PolicyRole {
    Policies,
    Params,
    /// A kind that is only named under "Not checked", so a failure to list it is not worth a warning.
    Hint,
}

/// One of the things that bear on a live pod.
#[derive(Deserialize, Serialize)]
pub(super) enum PodPart {
    Itself {
        namespace: String,
        name: String,
    },
    Events,
    Node,
    /// Objects that go into the cluster as they are. Without a `subject`, their absence is not worth a warning.
    Plain {
        subject: Option<String>,
    },
    /// An object that the pod names.
    Reference(ObjectsNeed),
}

/// A kind that a webhook follows.
#[derive(Deserialize, Serialize)]
pub(super) struct Watched {
    pub kind: String,
    /// Whether a cluster may lack it, or keep it from the webhook.
    pub is_optional: bool,
    /// Whether the rules may count on the cache having all objects of the kind.
    pub is_inventoried: bool,
    /// Whether it describes one node.
    pub is_of_a_node: bool,
}

/// What a later step must know.
#[derive(Deserialize, Serialize)]
pub(super) enum Note {
    Begun,
    /// A node whose kubelet is to be asked.
    Kubelet(String),
    /// A node whose kubelet has been.
    Asked(String),
    Listed(Entry),
    Unread(Entry),
    Autoscaler(Json),
    /// The namespaces whose params are to be read.
    ParamsWanted(Purpose, Vec<Option<String>>),
    /// The kind of a policy's params, and a binding's reference to them. Both have the binding's kind and the policy's name.
    ParamKind(String, ParamKind),
    ParamRef(String, ParamRef),
    ParamsAsked,
    Namespace(Json),
    /// A workload or a pod without its spec and status.
    Outline(Json),
    Unlisted(Unread),
    Pod(Json),
    PodEvent(Json),
    /// The pod's Node, or `false` if that is gone.
    PodNode(Json),
}
