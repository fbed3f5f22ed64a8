//! The two facts that Kubernetes' programs tell only in their metrics.

use serde_json::{Map, Value};

use super::api::Failure;

pub struct Metrics {
    /// Every gate that the program knows, where a configuration shows only those set by hand.
    pub feature_gates: Map<String, Value>,
    pub cgroup_version: Option<u8>,
}

impl Metrics {
    pub fn parse(page: &str) -> Result<Self, Failure> {
        let gates = page.lines().filter_map(podfate_service::feature_gate);
        let feature_gates: Map<String, Value> = gates.map(|(name, is_on)| (name.into(), is_on.into())).collect();
        if feature_gates.is_empty() {
            return Err(Failure::Other("the metrics lack kubernetes_feature_enabled".into()));
        }
        let cgroup_version = page.lines().find_map(|line| line.strip_prefix("kubelet_cgroup_version ")?.parse().ok());
        Ok(Metrics { feature_gates, cgroup_version: cgroup_version.filter(|version| matches!(version, 1 | 2)) })
    }
}
