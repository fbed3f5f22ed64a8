//! The finding for a refused update, with the field that changed.

use serde_json::Value;

use crate::base::prelude::*;
use crate::model::fields::Difference;
use crate::model::{ApiError, Denial, Example, Finding, Rule, Source, Warning};

pub(crate) static IMMUTABLE: Rule = Rule {
    id: "immutable-field",
    source: Source::ApiServer,
    summary: "An update changes a field that cannot be changed, such as a selector or a claim template.",
    help: "
        The API server refuses the update, so the upgrade fails and the old version keeps running. podfate compares the
        manifest with what runs now, from `--since`, `--live` or a cluster file. A default that is spelt out is no
        change. There is no finding where the tool makes the object anew: under Flux's `force`, Argo CD's `Replace`
        with `Force`, and for hooks.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector: {matchLabels: {app: web, version: v2}}  # wrong
          selector: {matchLabels: {app: web}}  # right
          template:
            metadata: {labels: {app: web, version: v2}}
            spec: {containers: [{name: app, image: app}]}
        ",
    )
    .on("
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec: {containers: [{name: app, image: app}]}
        "),
    upstream: Some("kubernetes/pkg/apis/apps/validation/validation.go: ValidateDeploymentUpdate"),
    denial: Denial::Never,
    warning: Warning::Never,
};

/// The fields whose values may be shown. Any other may hold a password.
const SHOWN: [&str; 23] = [
    "accessModes",
    "backoffLimitPerIndex",
    "completionMode",
    "completions",
    "image",
    "imagePullPolicy",
    "immutable",
    "labels",
    "managedBy",
    "name",
    "nodeSelector",
    "podManagementPolicy",
    "resources",
    "restartPolicy",
    "revisionHistoryLimit",
    "selector",
    "serviceAccountName",
    "serviceName",
    "storageClassName",
    "type",
    "volumeAttributesClassName",
    "volumeMode",
    "volumeName",
];
const LONGEST_VALUE: usize = 200;

/// A refusal in the server's `words`. Those seldom say what changed, so the consequence does.
pub(super) fn refusal(difference: &Difference, words: impl Into<String>, fix: impl Into<String>) -> Finding {
    let effect = format!("{}. The API server refuses the update, and the old version stays.", describe(difference));
    IMMUTABLE.error(difference.field.clone(), words).api_error(ApiError::Invalid).consequence(effect).fix(fix)
}

/// The server's words for a field that it holds to its old value.
pub(super) fn is_immutable(field: &str, value: &str) -> String {
    format!("{field}: Invalid value: {value}: field is immutable")
}

fn describe(Difference { field, old, new }: &Difference) -> String {
    let is_data = field.keys().any(|key| ["annotations", "binaryData", "data", "stringData"].contains(&key));
    let is_shown = !is_data && field.keys().any(|key| SHOWN.contains(&key));
    let spell = |value: &Value| Some(value.to_string()).filter(|text| is_shown && text.len() <= LONGEST_VALUE);
    match (old.as_ref().map(|old| (old.is_null(), spell(old))), new.is_null(), spell(new)) {
        (Some((true, _)), _, Some(new)) => format!("{field} was not set, and is now {new}"),
        (Some((true, _)), ..) => format!("{field} is new"),
        (Some((_, Some(old))), true, _) => format!("{field} was {old}, and is now at its default"),
        (_, true, _) => format!("{field} is gone"),
        (Some((_, Some(old))), _, Some(new)) => format!("{field} changes from {old} to {new}"),
        (_, _, Some(new)) => format!("{field} changes to {new}"),
        _ => format!("{field} changes"),
    }
}
