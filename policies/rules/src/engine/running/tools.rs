//! What the annotations of Helm, Flux and Argo CD say about replacing and removing an object.

use podfate_api::Delivery;
use serde_json::Value;

use crate::base::json::at;

const ARGO_OPTIONS: &str = "argocd.argoproj.io/sync-options";

fn annotation<'a>(object: &'a Value, key: &str) -> &'a str {
    let within = |part| at(object, part).get(key).and_then(Value::as_str);
    within("metadata.annotations").or_else(|| within("metadata.labels")).unwrap_or_default()
}

fn has_argo_option(object: &Value, option: &str) -> bool {
    annotation(object, ARGO_OPTIONS).split(',').any(|it| it.trim() == option)
}

/// Whether the object asks its tool to make it anew, or never to update it. A hook is deleted before it runs again.
pub(super) fn is_never_patched(object: &Value) -> bool {
    let flux = |key| annotation(object, key).to_ascii_lowercase();
    ["helm.sh/hook", "argocd.argoproj.io/hook"].iter().any(|key| !annotation(object, key).is_empty())
        || flux("kustomize.toolkit.fluxcd.io/force") == "enabled"
        || ["ifnotpresent", "ignore"].contains(&flux("kustomize.toolkit.fluxcd.io/ssa").as_str())
        || (has_argo_option(object, "Force=true") && has_argo_option(object, "Replace=true"))
}

/// Whether the object stays in the cluster when its release no longer has it.
pub(in crate::engine) fn is_kept_when_removed(object: &Value, delivery: &Delivery) -> bool {
    delivery.keeps_removed
        || annotation(object, "helm.sh/resource-policy") == "keep"
        || !annotation(object, "helm.sh/hook").is_empty()
        || annotation(object, "kustomize.toolkit.fluxcd.io/prune") == "disabled"
        || has_argo_option(object, "Prune=false")
}
