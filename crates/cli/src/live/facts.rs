//! What the API server and the kubelets say of themselves, as podfate's own kinds.

use anyhow::Context;
use podfate_live::{Client, Failure, Metrics, Resource};
use serde_json::{Value, json};

use super::Gaps;

/// Also the test of the connection, since everyone may read `/version`.
pub async fn control_plane(api: &Client, gaps: &mut Gaps) -> anyhow::Result<Value> {
    let version = api.version().await.with_context(|| format!("cannot read the API server at {}", api.server()))?;
    let metrics = gaps.note("the API server's feature gates", api.metrics().await);
    Ok(podfate_live::control_plane(&version, metrics.map(|metrics| metrics.feature_gates)))
}

/// A kubelet's answers about itself.
pub struct KubeletAnswers {
    configuration: Result<Value, Failure>,
    metrics: Result<Metrics, Failure>,
}

impl KubeletAnswers {
    pub async fn ask(api: &Client, node: &str) -> Self {
        let kubelet = api.kubelet(node);
        let (configuration, metrics) = futures::join!(kubelet.configuration(), kubelet.metrics());
        KubeletAnswers { configuration, metrics }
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
        podfate_live::node_facts(node, spec)
    }
}

/// A failure leaves no gap where the agent has told the same thing.
fn fresh<T>(fact: &str, answer: Result<T, Failure>, agent_told: bool, node: &str, gaps: &mut Gaps) -> Option<T> {
    if agent_told { answer.ok() } else { gaps.note_for_node(fact, node, answer) }
}

/// What the agents published for the nodes that match `fields`. Without their CRD there is nothing to miss.
pub async fn published(api: &Client, fields: &str, gaps: &mut Gaps) -> Vec<Value> {
    if api.lacks(Resource::NODE_FACTS).await {
        return Vec::new();
    }
    gaps.note("the NodeFacts", api.list(Resource::NODE_FACTS, fields).await).unwrap_or_default()
}
