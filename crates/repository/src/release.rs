//! A release: what one tool applies in one go.

pub(crate) use podfate_api::DEFAULT_ENVIRONMENT as SHARED;
use podfate_api::{Applier, Delivery, Order, SyncPhase};
use podfate_manifests::Object;

use crate::order::Hooks;
use crate::{Secrets, Unjudged};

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
    pub family: String,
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
    /// When it is applied within its release.
    pub order: Order,
}

impl Release {
    /// Objects that are applied as they are, such as those of named files or of a live cluster.
    pub fn of_objects(name: &str, objects: Vec<Object>) -> Self {
        let applied = |object: Object| {
            let delivery = Delivery { applied_by: object.helm_source().map(|_| Applier::Helm), ..Delivery::default() };
            // Only Helm's output has hooks. A test comes after the install.
            let order = Hooks::Helm.order(&object).unwrap_or(Order { phase: SyncPhase::After, wave: 0 });
            Applied { object, delivery, is_selected: true, order }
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
