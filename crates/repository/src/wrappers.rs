//! Which objects stand for releases, and what each is rendered as.

use podfate_manifests::{Object, Written};

use crate::helm::{ChartSource, Install, Set, Values};
use crate::json::{Lenient, group_of, steps};
use crate::plan::Plan;
use crate::remote::RemoteChart;
use crate::store::Surroundings;
use crate::{Cause, argo, flux};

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

/// In the order in which they are followed: those that come first may apply what the later ones look up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrapper {
    Application,
    Kustomization,
    ApplicationSet,
    HelmRelease,
    /// Of k3s and RKE2.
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

    pub fn plans(self, around: Surroundings, object: &Object, parent: &Plan) -> Vec<Plan> {
        match self {
            Self::Application => vec![argo::application::plan(around, object, parent)],
            Self::ApplicationSet => argo::set::plans(around, object, parent),
            Self::Kustomization => vec![flux::kustomization::plan(around, object, parent)],
            Self::HelmRelease => vec![flux::helm_release::plan(around, object, parent)],
            Self::HelmChart => vec![helm_chart(object, parent)],
            Self::Unrendered => {
                let kind = format!("the kind {} of {}", object.kind().unwrap_or_default(), group_of(object));
                vec![Plan { recipes: Err(Cause::Unsupported.because(kind)), ..Plan::of_object(object, parent) }]
            }
        }
    }
}

fn helm_chart(object: &Object, parent: &Plan) -> Plan {
    let (spec, mut plan) = (object.value()["spec"].take(), Plan::of_object(object, parent));
    let (chart, version) = (spec["chart"].text(), spec["version"].scalar().unwrap_or_default());
    let chart = spec["repo"]
        .given()
        .map_or_else(|| RemoteChart::at(chart, &version), |repo| RemoteChart::new(repo, chart, &version));
    let namespace = spec["targetNamespace"].given().or(object.namespace()).unwrap_or("default");
    let mut install = Install::new(ChartSource::Remote(chart), &plan.name, namespace);
    install.values.extend(
        ["valuesContent", "values"].iter().filter_map(|key| Values::inline(object, steps!["spec", *key], &spec[key])),
    );
    for (key, value) in spec["set"].entries() {
        let written = Written::At(object.clone(), steps!["spec", "set", key.as_str()]);
        install.set.push(Set::new("--set", key, &value.scalar().unwrap_or_default(), Some(written)));
    }
    plan.lacking.values.extend(spec["valuesSecrets"].items().iter().map(|it| format!("Secret {}", it["name"].text())));
    install.open_values = if plan.lacking.values.is_empty() { 0 } else { install.values.len() };
    install.definition = Some(Written::At(object.clone(), Vec::new()));
    plan.installs(Ok(install));
    plan
}
