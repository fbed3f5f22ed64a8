//! Which objects stand for releases.

use podfate_manifests::Object;

use crate::json::group_of;

/// Kinds that deploy workloads in ways that podfate does not follow.
const UNRENDERED: &[(&str, &str)] = &[
    ("addons.cluster.x-k8s.io", "HelmChartProxy"),
    ("config.projectsveltos.io", "ClusterProfile"),
    ("configsync.gke.io", "RepoSync"),
    ("configsync.gke.io", "RootSync"),
    ("fleet.cattle.io", "Bundle"),
    ("fleet.cattle.io", "GitRepo"),
    ("fluxcd.controlplane.io", "ResourceSet"),
    ("helm.crossplane.io", "Release"),
    ("helm.fluxcd.io", "HelmRelease"),
    ("kappctrl.k14s.io", "App"),
    ("packaging.carvel.dev", "PackageInstall"),
    ("template.openshift.io", "Template"),
    ("work.open-cluster-management.io", "ManifestWork"),
];

/// A kind of object that stands for releases. They are followed in this order: the first may apply what the later ones
/// look up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrapper {
    Application,
    Kustomization,
    ApplicationSet,
    HelmRelease,
    /// The HelmChart of k3s and RKE2.
    HelmChart,
    Unrendered,
}

impl Wrapper {
    pub fn of(object: &Object) -> Option<Self> {
        Some(match (group_of(object), object.kind()?) {
            ("argoproj.io", "Application") => Self::Application,
            ("argoproj.io", "ApplicationSet") => Self::ApplicationSet,
            ("kustomize.toolkit.fluxcd.io", "Kustomization") => Self::Kustomization,
            ("helm.toolkit.fluxcd.io", "HelmRelease") => Self::HelmRelease,
            ("helm.cattle.io", "HelmChart") => Self::HelmChart,
            other if UNRENDERED.contains(&other) => Self::Unrendered,
            _ => return None,
        })
    }

    /// Whether it applies folders of the repository, and so may be a root.
    pub fn applies_folders(self) -> bool {
        self < Self::HelmRelease
    }
}
