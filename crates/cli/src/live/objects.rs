//! The objects that pods refer to. The policy says which to fetch, and cuts each down before it is kept.

use anyhow::{Context, bail};
use podfate_host::Policy;
use podfate_live::{Client, Resource};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::gaps::Gaps;

/// Which namespaces to read.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    pub namespaces: Vec<String>,
    pub all_namespaces: bool,
    pub secret_keys: bool,
    /// Whether a namespace that does not exist is no error, since a release may bring it.
    #[serde(skip)]
    pub may_lack_namespaces: bool,
    /// Whether quotas keep what is in use, for workloads that are to be added.
    #[serde(skip)]
    pub with_usage: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fetch {
    api_version: String,
    kind: String,
    resource: String,
    namespace: Option<String>,
    name: Option<String>,
    #[serde(default)]
    optional: bool,
}

/// The request of the policy's `snapshot` operation.
#[derive(Serialize)]
pub struct Fetched<'a> {
    scope: &'a Scope,
    objects: Vec<Value>,
    /// The collections of which `objects` lacks nothing.
    listed: Vec<Value>,
    /// Those that could not be listed.
    unread: Vec<Value>,
}

impl Fetched<'_> {
    pub fn has_quota(&self, namespace: &str) -> bool {
        self.objects.iter().any(|it| it["kind"] == "ResourceQuota" && it["metadata"]["namespace"] == namespace)
    }

    /// The objects and their Inventory, as JSON. What stayed unread is left to the run's own [`Gaps`], which say why.
    pub fn into_cluster(mut self, policy: &Policy) -> anyhow::Result<Vec<String>> {
        self.unread.clear();
        let answer = policy.call("snapshot", &json!(self))?;
        Ok(answer["objects"].as_array().into_iter().flatten().map(Value::to_string).collect())
    }
}

pub async fn fetch<'a>(
    api: &Client,
    policy: &Policy,
    scope: &'a Scope,
    gaps: &mut Gaps,
) -> anyhow::Result<Fetched<'a>> {
    let mut fetched = Fetched { scope, objects: Vec::new(), listed: Vec::new(), unread: Vec::new() };
    let fetches = Vec::<Fetch>::deserialize(&policy.call("survey", &json!({"scope": scope}))?["fetches"])?;
    let progress = super::spinner();
    for Fetch { api_version, kind, resource: plural, namespace, name, optional } in &fetches {
        let resource = Resource { api_version, kind, plural, namespace: namespace.as_deref() };
        progress.set_message(format!("Listing {plural}"));
        let result = match name {
            Some(name) => api.get(resource, name).await.map(|object| vec![object]),
            None => api.list(resource, "").await,
        };
        if result.as_ref().is_err_and(|failure| failure.is_not_found()) {
            // A cluster that does not serve a kind has nothing to say of it.
            let Some(name) = name.as_ref().filter(|_| !(scope.may_lack_namespaces || *optional)) else { continue };
            bail!("the cluster at {} has no {kind} {name}", api.server());
        }
        // Authorisation comes before routing, so an absent CRD looks forbidden.
        if api_version.contains('/')
            && result.as_ref().is_err_and(|failure| failure.lacks_permission())
            && api.lacks(resource).await
        {
            continue;
        }
        let subject = match (name, namespace) {
            (Some(name), _) => format!("{kind} {name}"),
            (None, Some(namespace)) => format!("the {} of {namespace}", plural_of(kind)),
            (None, None) => format!("the {}", plural_of(kind)),
        };
        let Some(objects) = gaps.note(&subject, result) else {
            let unread = json!({"kind": kind, "namespace": namespace.as_ref().or(name.as_ref())});
            fetched.unread.extend((!optional).then_some(unread));
            continue;
        };
        for object in objects {
            let reduced =
                policy.call("reduce", &json!({"object": object, "keysOnly": true, "withUsage": scope.with_usage}));
            fetched.objects.push(reduced.with_context(|| format!("cannot read {subject}"))?["object"].take());
        }
        if name.is_none() {
            fetched.listed.push(json!({"kind": kind, "namespace": namespace}));
        }
    }
    Ok(fetched)
}

fn plural_of(kind: &str) -> String {
    format!("{kind}{}", if kind.ends_with('s') { "es" } else { "s" })
}
