//! A release: what one tool applies in one go.

use podfate_manifests::Object;
use serde::Serialize;

use crate::order::Order;
use crate::{Secrets, Unjudged};

/// The environment of releases that nothing assigns to a cluster.
pub(crate) const SHARED: &str = "default";

/// One release, rendered or not.
#[derive(Clone)]
pub struct Release {
    /// Such as `shop/web`, or the path of its folder.
    pub name: String,
    /// The releases with the same one meet in a cluster.
    pub environment: String,
    /// What defines it.
    pub kind: Kind,
    /// Where that is written.
    pub file: String,
    /// The line in that file, if an object defines it.
    pub line: Option<usize>,
    /// Whether the paths stand for it, or for some of its objects.
    pub is_selected: bool,
    /// Why it has no objects.
    pub unjudged: Option<Unjudged>,
    /// The pattern that would leave it out.
    pub exclude: String,
    /// What it applies.
    pub objects: Vec<Applied>,
    /// What it took from Secrets, which no report may show.
    pub secrets: Secrets,
    /// The release that it stems from, unless an environment holds them together. A family is never split up.
    pub(crate) family: String,
}

/// What defines a release.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Files that `kubectl apply` would take as they are.
    Manifests,
    /// A folder with a `Chart.yaml`.
    Chart,
    /// A folder with a `kustomization.yaml`.
    Kustomization,
    /// A release of a helmfile, or the helmfile itself.
    Helmfile,
    /// An object of this kind, such as `HelmRelease`.
    Object(String),
}

impl Kind {
    /// Its word in reports.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Manifests => "manifests",
            Self::Chart => "chart",
            Self::Kustomization => "kustomize",
            Self::Helmfile => "helmfile",
            Self::Object(kind) => kind,
        }
    }
}

/// An object of a release.
#[derive(Clone)]
pub struct Applied {
    /// The object, which knows where its fields were written.
    pub object: Object,
    /// What the policy must know of how it gets there.
    pub delivery: Delivery,
    /// Whether the paths stand for it. Otherwise it is only there for the others to see.
    pub is_selected: bool,
    pub(crate) order: Order,
}

/// How an object is applied and what it lacks, as the policy takes it.
#[derive(Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) applied_by: Option<Applier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) unresolved: Option<Box<crate::unresolved::Unresolved>>,
}

/// How an object reaches the API server, which decides whether an unknown field is refused or dropped.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Applier {
    /// Flux, and Argo CD with `ServerSideApply`.
    ServerSide,
    /// Helm, and any other tool that asks for no strict validation.
    Helm,
}

impl Release {
    /// Objects that are applied as they are, such as those of named files or of a live cluster.
    pub fn of_objects(name: &str, objects: Vec<Object>) -> Self {
        let applied = |object: Object| {
            let delivery = Delivery { applied_by: object.helm_source().map(|_| Applier::Helm), unresolved: None };
            Applied { object, delivery, is_selected: true, order: Order::default() }
        };
        Self {
            name: name.into(),
            environment: SHARED.into(),
            kind: Kind::Manifests,
            file: name.into(),
            line: None,
            is_selected: true,
            unjudged: None,
            exclude: name.into(),
            objects: objects.into_iter().map(applied).collect(),
            secrets: Secrets::default(),
            family: name.into(),
        }
    }
}
