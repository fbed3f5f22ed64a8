//! The two facts that Kubernetes' programs tell only in their metrics.

use std::collections::BTreeMap;

use futures::TryStreamExt;

use crate::{Client, Failure};

/// What podfate takes from a `/metrics` page.
#[derive(Default)]
pub struct Metrics {
    /// Every gate that the program knows, where a configuration shows only those set by hand. Never empty.
    pub feature_gates: BTreeMap<String, bool>,
    /// The cgroup version, 1 or 2, from a kubelet that tells it.
    pub cgroup_version: Option<u8>,
}

impl Metrics {
    /// Reads the page line by line, because a large cluster's metrics run to tens of megabytes.
    pub(crate) async fn read(client: &Client, path: &str, permission: &str) -> Result<Self, Failure> {
        let read = async {
            let (mut lines, mut metrics) = (client.lines(path, permission).await?, Self::default());
            while let Some(line) = lines.try_next().await? {
                metrics.take(&line);
            }
            if metrics.feature_gates.is_empty() {
                return Err(Failure::Other("the metrics lack kubernetes_feature_enabled".into()));
            }
            Ok(metrics)
        };
        client.in_time(read).await?
    }

    fn take(&mut self, line: &str) {
        if let Some((name, is_on)) = feature_gate(line) {
            self.feature_gates.insert(name.to_owned(), is_on);
        } else if let Some(version) = line.strip_prefix("kubelet_cgroup_version ") {
            self.cgroup_version = version.parse().ok().filter(|version| matches!(version, 1 | 2));
        }
    }
}

/// The gate and its state, if this line tells one.
fn feature_gate(line: &str) -> Option<(&str, bool)> {
    let (labels, value) = line.strip_prefix("kubernetes_feature_enabled{")?.split_once('}')?;
    let name = labels.split(',').find_map(|label| label.strip_prefix("name=\"")?.strip_suffix('"'))?;
    Some((name, value.trim().parse::<f64>().ok()? != 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_tells_a_gate_and_a_comment_does_not() {
        let line = r#"kubernetes_feature_enabled{name="UserNamespacesSupport",stage="BETA"} 0"#;
        assert_eq!(feature_gate(line), Some(("UserNamespacesSupport", false)));
        assert_eq!(feature_gate("# TYPE kubernetes_feature_enabled gauge"), None);
    }
}
