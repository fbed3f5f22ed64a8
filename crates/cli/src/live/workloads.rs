//! A cluster's workloads and pods.

use std::collections::BTreeSet;

use anyhow::ensure;
use podfate_host::Policy;
use podfate_live::{Client, Resource};
use podfate_manifests::Input;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Gaps, spinner};

/// A kind that makes pods, or Pod itself.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kind {
    api_version: String,
    pub kind: String,
    pub resource: String,
}

pub fn kinds(policy: &Policy) -> anyhow::Result<Vec<Kind>> {
    // An older policy names none.
    let kinds: Vec<Kind> =
        Option::deserialize(&policy.call("about", &json!({}))?["workloadKinds"])?.unwrap_or_default();
    // The policy may be anyone's, so the promise to read no Secret is kept here.
    let wants_secrets = kinds.iter().any(|kind| kind.resource == "secrets");
    ensure!(!wants_secrets, "the policy asks for secrets, which podfate does not read as workloads");
    Ok(kinds)
}

/// Those of one `namespace`, or of all. A kind that cannot be listed becomes one of [`Gaps::problems`].
pub async fn list(
    api: &Client,
    policy: &Policy,
    namespace: Option<&str>,
    labels: Option<&str>,
    gaps: &mut Gaps,
) -> anyhow::Result<Vec<Value>> {
    let (progress, mut objects) = (spinner(), Vec::new());
    for Kind { api_version, kind, resource: plural } in &kinds(policy)? {
        progress.set_message(format!("Listing {plural}"));
        let resource = Resource { api_version, kind, plural, namespace };
        match api.list_labelled(resource, labels.unwrap_or_default()).await {
            Err(failure) if failure.is_not_found() || (failure.lacks_permission() && api.lacks(resource).await) => {}
            listed => objects.extend(gaps.note_workloads(plural, listed).into_iter().flatten()),
        }
    }
    for object in &mut objects {
        object["metadata"].as_object_mut().map(|metadata| metadata.remove("managedFields"));
    }
    Ok(objects)
}

/// The outlines of the cluster's workloads of these kinds in these namespaces. They tell an update from an addition.
pub async fn existing(
    api: &Client,
    policy: &Policy,
    wanted: &BTreeSet<(&str, &str)>,
    gaps: &mut Gaps,
) -> anyhow::Result<Vec<String>> {
    let mut outlines = Vec::new();
    for Kind { api_version, kind, resource: plural } in &kinds(policy)? {
        for (_, namespace) in wanted.iter().filter(|(wanted, _)| wanted == kind) {
            let listed = api.list(Resource { api_version, kind, plural, namespace: Some(namespace) }, "").await;
            if !listed.as_ref().is_err_and(|failure| failure.is_not_found()) {
                let listed = gaps.note(&format!("the {plural} of {namespace}"), listed);
                outlines.extend(listed.iter().flatten().map(|object| outline(object).to_string()));
            }
        }
    }
    Ok(outlines)
}

/// The object without its spec and status.
pub fn outline(object: &Value) -> Value {
    json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": object["metadata"]})
}

/// Findings point into an object as `kubectl get -o yaml` would show it.
pub fn shown(object: &Value) -> Input {
    let (kind, name) =
        (object["kind"].as_str().unwrap_or_default(), object["metadata"]["name"].as_str().unwrap_or_default());
    podfate_manifests::read_bytes(&format!("{}/{name}", kind.to_lowercase()), podfate_manifests::to_yaml(object))
}
