//! A cluster's workloads and pods.

use anyhow::{Context, ensure};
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
    Ok(Option::deserialize(&policy.call("about", &json!({}))?["workloadKinds"])?.unwrap_or_default())
}

/// Those of one `namespace`, or of all. Only the pods are indispensable.
pub async fn list(
    api: &Client,
    policy: &Policy,
    namespace: Option<&str>,
    labels: Option<&str>,
    gaps: &mut Gaps,
) -> anyhow::Result<Vec<Value>> {
    let (progress, mut objects) = (spinner(), Vec::new());
    for Kind { api_version, kind, resource: plural } in &kinds(policy)? {
        // The policy may be anyone's, so the promise to read no Secret is kept here.
        ensure!(plural != "secrets", "the policy asks for secrets, which podfate does not read as workloads");
        progress.set_message(format!("Listing {plural}"));
        let resource = Resource { api_version, kind, plural, namespace };
        match api.list_labelled(resource, labels.unwrap_or_default()).await {
            listed if kind == "Pod" => {
                objects.extend(listed.with_context(|| format!("cannot list the pods of {}", api.server()))?)
            }
            Err(failure) if failure.is_not_found() || (failure.lacks_permission() && api.lacks(resource).await) => {}
            listed => objects.extend(gaps.note(&format!("the {plural}"), listed).into_iter().flatten()),
        }
    }
    for object in &mut objects {
        object["metadata"].as_object_mut().map(|metadata| metadata.remove("managedFields"));
    }
    Ok(objects)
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
