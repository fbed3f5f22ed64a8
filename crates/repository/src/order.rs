//! When, within its release, an object is applied: Helm's hooks, and Argo CD's phases and waves.

use podfate_api::{Order, SyncPhase as Phase};
use podfate_manifests::Object;
use serde_json::Value;

use crate::json::Lenient;

const HELM_HOOK: &str = "helm.sh/hook";
const HELM_WEIGHT: &str = "helm.sh/hook-weight";
const ARGO_HOOK: &str = "argocd.argoproj.io/hook";
const ARGO_WAVE: &str = "argocd.argoproj.io/sync-wave";

/// Who reads the annotations.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hooks {
    /// kubectl and Flux's Kustomizations apply everything at once.
    #[default]
    Ignored,
    Helm,
    Argo,
}

impl Hooks {
    /// `None` if an install does not apply the object at all.
    pub fn order(self, object: &Object) -> Option<Order> {
        if self == Self::Ignored || ![HELM_HOOK, ARGO_HOOK, ARGO_WAVE].iter().any(|key| object.json().contains(key)) {
            return Some(Order::default());
        }
        let value = object.value();
        let annotations = &value["metadata"]["annotations"];
        let number = |key| annotations[key].scalar()?.trim().parse().ok();
        let (of_helm, of_argo) = (phase(&annotations[HELM_HOOK]), number(ARGO_WAVE).or(number(HELM_WEIGHT)));
        let (phase, wave) = match self {
            Self::Argo if annotations[ARGO_HOOK].is_string() => (phase(&annotations[ARGO_HOOK])?, of_argo),
            // Argo CD cannot tell an upgrade from an install.
            Self::Argo if annotations[HELM_HOOK].text().contains("pre-upgrade") => (Phase::Before, of_argo),
            Self::Argo => (of_helm?, of_argo),
            _ if of_helm? == Phase::Main => (Phase::Main, None),
            _ => (of_helm?, number(HELM_WEIGHT)),
        };
        Some(Order { phase, wave: wave.unwrap_or(0) })
    }
}

/// The earliest phase of a list of hooks. Hooks of upgrades, rollbacks and deletions find the release in place.
fn phase(hooks: &Value) -> Option<Phase> {
    let phase = |hook: &str| match hook.trim() {
        "test" | "test-success" | "test-failure" | "Skip" => None,
        "pre-install" | "PreSync" => Some(Phase::Before),
        "" | "Sync" | "crd-install" => Some(Phase::Main),
        _ => Some(Phase::After),
    };
    hooks.text().split(',').filter_map(phase).min()
}
