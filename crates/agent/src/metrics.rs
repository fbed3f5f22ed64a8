//! The agent's Prometheus metrics.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Label = [(&'static str, String); 1];

/// What became of a container that the runtime asked about.
#[derive(Clone, Copy)]
pub enum Outcome {
    Allowed,
    Refused,
    Unchecked,
}

/// The part of the agent's own work that failed.
#[derive(Clone, Copy)]
pub enum Failure {
    Event,
    NriMessage,
    PodWatch,
    Policy,
    Publish,
    Scan,
}

/// In the order of the variants above.
const OUTCOMES: [&str; 3] = ["allowed", "refused", "unchecked"];
const FAILURES: [&str; 6] = ["event", "nri-message", "pod-watch", "policy", "publish", "scan"];

pub struct Metrics {
    pub nri_connected: Gauge,
    pub nri_connections: Counter,
    pub cri_connected: Gauge,
    pub pods: Gauge,
    pub audits: Counter,
    pub create_container_seconds: Histogram,
    pub facts_writes: Counter,
    containers: [Counter; OUTCOMES.len()],
    failures: [Counter; FAILURES.len()],
    predictions: Family<[(&'static str, String); 2], Counter>,
    pod_findings: Family<Label, Counter>,
    pods_with_findings: Family<Label, Gauge>,
    node_findings: Family<Label, Gauge>,
    unread_sources: Family<Label, Gauge>,
}

impl Metrics {
    pub fn register(registry: &mut Registry) -> Self {
        let registry = registry.sub_registry_with_prefix("agent");
        let create_container_seconds = Histogram::new(exponential_buckets(0.000_125, 2.0, 14));
        registry.register("create_container_seconds", "Time to answer the runtime", create_container_seconds.clone());
        Self {
            nri_connected: add(registry, "nri_connected", "1 while the runtime asks the agent about new containers"),
            nri_connections: add(registry, "nri_connections", "Registrations with the runtime"),
            cri_connected: add(registry, "cri_connected", "1 if the last scan could list the runtime's pods"),
            pods: add(registry, "pods", "Pods that the API server has bound to this node"),
            audits: add(registry, "audits", "Comparisons of a sandbox with its pod"),
            create_container_seconds,
            facts_writes: add(registry, "facts_writes", "Writes of the NodeFacts object"),
            containers: series(
                &add(registry, "containers", "Containers that the runtime asked about"),
                "outcome",
                OUTCOMES,
            ),
            failures: series(&add(registry, "errors", "Failures of the agent's own work"), "kind", FAILURES),
            predictions: add(registry, "predictions", "Pods that started or were refused, against their prediction"),
            pod_findings: add(registry, "pod_findings", "Findings, counted once for each pod and rule"),
            pods_with_findings: add(registry, "pods_with_findings", "Pods on the node now that have a finding"),
            node_findings: add(registry, "node_findings", "1 for each rule that finds fault with the node"),
            unread_sources: add(registry, "unread_sources", "1 for each source of facts that the last probe missed"),
        }
    }

    pub fn container(&self, outcome: Outcome) {
        self.containers[outcome as usize].inc();
    }

    pub fn fail(&self, failure: Failure) {
        self.failures[failure as usize].inc();
    }

    pub fn pod_finding(&self, rule: &str) {
        self.pod_findings.get_or_create(&[("rule", rule.to_owned())]).inc();
    }

    pub fn prediction(&self, result: &str, reason: &str) {
        // A label's value is written as it is.
        let reason = reason.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').collect();
        self.predictions.get_or_create(&[("result", result.to_owned()), ("reason", reason)]).inc();
    }

    pub fn pods_with(&self, rule: &str) -> Gauge {
        self.pods_with_findings.get_or_create_owned(&[("rule", rule.to_owned())])
    }

    pub fn set_node_findings<'a>(&self, rules: impl Iterator<Item = &'a str>) {
        set_flags(&self.node_findings, "rule", rules);
    }

    pub fn set_unread_sources<'a>(&self, sources: impl Iterator<Item = &'a str>) {
        set_flags(&self.unread_sources, "source", sources);
    }
}

fn add<M: prometheus_client::registry::Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

/// Starts each series at zero, so that its first increase shows in a rate.
fn series<const N: usize>(family: &Family<Label, Counter>, label: &'static str, values: [&str; N]) -> [Counter; N] {
    values.map(|value| family.get_or_create_owned(&[(label, value.to_owned())]))
}

fn set_flags<'a>(family: &Family<Label, Gauge>, label: &'static str, values: impl Iterator<Item = &'a str>) {
    family.clear();
    for value in values {
        family.get_or_create(&[(label, value.to_owned())]).set(1);
    }
}
