//! One pod, and everything in its cluster that bears on it.

use anyhow::{Context, bail};
use podfate_host::Policy;
use podfate_live::{Client, Failure, Resource};
use serde::Deserialize;
use serde_json::{Value, json};

use super::facts::{self, KubeletAnswers};
use super::gaps::Gaps;
use super::objects::{self, Scope};
use super::survey::{classes, survey};
use crate::globals::offers;

pub struct PodInCluster {
    pub pod: Value,
    /// The Node; `false` if it is gone, and null if the pod has none or it could not be read.
    pub node: Value,
    pub events: Vec<Value>,
    /// What to load as the cluster.
    pub cluster: Vec<String>,
    /// The objects that the pod refers to and that do not exist, as `{kind, name}`.
    pub missing: Vec<Value>,
    pub gaps: Gaps,
}

/// An object that the policy wants to see.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    resource: String,
    namespace: Option<String>,
    name: String,
}

impl PodInCluster {
    pub async fn fetch(api: &Client, policy: &Policy, namespace: Option<&str>, name: &str) -> anyhow::Result<Self> {
        let namespace = namespace.unwrap_or(api.default_namespace());
        let mut pod = match api.get(Resource::PODS.within(namespace), name).await {
            Err(failure) if failure.is_not_found() => bail!("there is no pod {name} in the namespace {namespace}"),
            answer => answer.with_context(|| format!("cannot read the pod {name} from {}", api.server()))?,
        };
        if let Some(metadata) = pod["metadata"].as_object_mut() {
            metadata.remove("managedFields");
        }
        let mut gaps = Gaps::default();
        let about_pod = format!("involvedObject.kind=Pod,involvedObject.name={name}");
        let events = api.list(Resource::EVENTS.within(namespace), &about_pod).await;
        let events = gaps.note("the pod's events", events).unwrap_or_default();

        let mut found = Self { pod, node: Value::Null, events, cluster: Vec::new(), missing: Vec::new(), gaps };
        match found.pod["spec"]["nodeName"].as_str().map(str::to_owned) {
            Some(node) => found.add_node(api, &node).await?,
            None => found.add_every_node(api, policy).await?,
        }
        found.add_services(api, namespace).await;
        found.add_references(api, policy).await?;
        Ok(found)
    }

    async fn add_node(&mut self, api: &Client, name: &str) -> anyhow::Result<()> {
        self.cluster.push(facts::control_plane(api, &mut self.gaps).await?.to_string());
        let published = facts::published(api, &format!("metadata.name={name}"), &mut self.gaps).await.pop();
        // Even with nothing in them, these facts make a node of this name, and one that is not taken to be stock.
        let facts = KubeletAnswers::ask(api, name).await.into_facts(name, published, &mut self.gaps);
        self.cluster.push(facts.to_string());

        match api.get(Resource::NODES, name).await {
            Err(failure) if failure.is_not_found() => self.node = false.into(),
            answer => self.node = self.gaps.note("the pod's node", answer).unwrap_or_default(),
        }
        if self.node.is_object() {
            self.cluster.push(self.node.to_string());
        }
        let on_node = format!("spec.nodeName={name},status.phase!=Succeeded,status.phase!=Failed");
        let residents = self.gaps.note("the node's other pods", api.list(Resource::PODS, &on_node).await);
        self.cluster.extend(residents.iter().flatten().map(Value::to_string));
        Ok(())
    }

    /// Asking every kubelet would take minutes on a large cluster, for a pod that none of them has seen.
    async fn add_every_node(&mut self, api: &Client, policy: &Policy) -> anyhow::Result<()> {
        let objects = survey(api, false, &mut self.gaps).await;
        let objects = objects.map_err(|error| Failure::Other(error.root_cause().to_string()));
        self.cluster.extend(self.gaps.note("the nodes", objects).unwrap_or_default());
        if !offers(policy, "survey")? {
            self.cluster.extend(classes(api, &mut self.gaps).await);
            return Ok(());
        }
        let scope = Scope::default();
        self.cluster.extend(objects::fetch(api, policy, &scope, &mut self.gaps).await?.into_cluster(policy)?);
        Ok(())
    }

    /// They become environment variables.
    async fn add_services(&mut self, api: &Client, namespace: &str) {
        let own = self.gaps.note("the Services", api.list(Resource::SERVICES.within(namespace), "").await);
        // This one decides nothing, and few people may read it, so its absence is not worth a warning.
        let kubernetes = api.get(Resource::SERVICES.within("default"), "kubernetes").await.ok();
        self.cluster.extend(own.iter().flatten().chain(&kubernetes).map(Value::to_string));
    }

    async fn add_references(&mut self, api: &Client, policy: &Policy) -> anyhow::Result<()> {
        let mut referrers = vec![self.pod.clone()];
        while let Some(object) = referrers.pop() {
            let answer = policy.call("references", &json!({"object": object}))?;
            for Reference { api_version, kind, resource, namespace, name } in Vec::deserialize(&answer["references"])? {
                // The policy may be anyone's, so the promise to read no Secret is kept here.
                if !READABLE.contains(&(api_version.as_str(), resource.as_str())) {
                    bail!("the policy asks for {resource}, which podfate does not read from a cluster");
                }
                let resource = Resource {
                    api_version: &api_version,
                    kind: &kind,
                    plural: &resource,
                    namespace: namespace.as_deref(),
                };
                match api.get(resource, &name).await {
                    Err(failure) if failure.is_not_found() => self.missing.push(json!({"kind": kind, "name": name})),
                    answer => {
                        let object = self.gaps.note(&format!("the pod's {}", resource.plural), answer);
                        self.cluster.extend(object.iter().map(Value::to_string));
                        referrers.extend(object);
                    }
                }
            }
        }
        Ok(())
    }
}

const READABLE: [(&str, &str); 4] = [
    ("v1", "configmaps"),
    ("v1", "persistentvolumeclaims"),
    ("v1", "persistentvolumes"),
    ("node.k8s.io/v1", "runtimeclasses"),
];
