//! What the API server and the kubelets say of themselves, as podfate's own kinds.

use anyhow::Context;
use serde_json::{Value, json};

use super::Gaps;
use super::api::{Api, Failure, Resource, json};
use super::metrics::Metrics;

/// Also the test of the connection, since everyone may read `/version`.
pub async fn control_plane(api: &Api, gaps: &mut Gaps) -> anyhow::Result<Value> {
    let version = api.own_page("/version").await.and_then(|page| json(&page));
    let version = version.with_context(|| format!("cannot read the API server at {}", api.server()))?;
    let mut spec = json!({"version": version["gitVersion"]});
    let metrics = api.own_page("/metrics").await.and_then(|page| Metrics::parse(&page));
    if let Some(metrics) = gaps.note("the API server's feature gates", metrics) {
        spec["featureGates"] = metrics.feature_gates.into();
    }
    Ok(own_kind("ControlPlane", "cluster", spec))
}

/// A kubelet's answers about itself.
pub struct KubeletAnswers {
    configuration: Result<Value, Failure>,
    metrics: Result<Metrics, Failure>,
}

impl KubeletAnswers {
    pub async fn ask(api: &Api, node: &str) -> Self {
        let (configz, metrics) = futures::join!(api.kubelet_page(node, "configz"), api.kubelet_page(node, "metrics"));
        let configuration = configz.and_then(|page| match json(&page)?["kubeletconfig"].take() {
            configuration @ Value::Object(_) => Ok(configuration),
            _ => Err(Failure::Other("the answer has no `kubeletconfig`".into())),
        });
        KubeletAnswers { configuration, metrics: metrics.and_then(|page| Metrics::parse(&page)) }
    }

    /// NodeFacts: what the node's agent published, if anything, under these fresher answers.
    pub fn into_facts(self, node: &str, published: Option<Value>, gaps: &mut Gaps) -> Value {
        let mut spec = published.map(|mut facts| facts["spec"].take()).filter(Value::is_object).unwrap_or(json!({}));
        let agent_told = spec["kubelet"].is_object();
        if let Some(configuration) = fresh("the kubelet configuration", self.configuration, agent_told, node, gaps) {
            spec["kubelet"] = configuration;
        }
        if let Some(metrics) = fresh("the kubelet feature gates", self.metrics, agent_told, node, gaps) {
            spec["featureGates"] = metrics.feature_gates.into();
            if let Some(version) = metrics.cgroup_version {
                spec["cgroupVersion"] = version.into();
            }
        }
        own_kind("NodeFacts", node, spec)
    }
}

/// A failure leaves no gap where the agent has told the same thing.
fn fresh<T>(fact: &str, answer: Result<T, Failure>, agent_told: bool, node: &str, gaps: &mut Gaps) -> Option<T> {
    if agent_told { answer.ok() } else { gaps.note_for_node(fact, node, answer) }
}

/// What the agents published for the nodes that match `fields`. Without their CRD there is nothing to miss.
pub async fn published(api: &Api, fields: &str, gaps: &mut Gaps) -> Vec<Value> {
    let resource = Resource::NODE_FACTS;
    // Authorisation comes before routing, so only discovery tells an absent CRD from a forbidden one.
    if api.own_page(&format!("/apis/{}", resource.api_version)).await == Err(Failure::NotFound) {
        return Vec::new();
    }
    gaps.note("the NodeFacts", api.list(resource, fields).await).unwrap_or_default()
}

fn own_kind(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": Resource::NODE_FACTS.api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}
