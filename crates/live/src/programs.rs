//! What the API server and a kubelet say of themselves.

use serde_json::Value;

use crate::object::parse;
use crate::{Client, Failure, Metrics, Resource};

const KUBELET_PERMISSION: &str = "get nodes/proxy";

impl Client {
    /// The API server's version, such as `v1.34.3`. Everyone may read it, so it also tests the connection.
    pub async fn version(&self) -> Result<String, Failure> {
        let page: Value = parse(&self.text("/version", "get /version").await?)?;
        match page["gitVersion"].as_str() {
            Some(version) => Ok(version.to_owned()),
            None => Err(Failure::Other("/version has no gitVersion".into())),
        }
    }

    /// The API server's feature gates.
    pub async fn metrics(&self) -> Result<Metrics, Failure> {
        Metrics::read(self, "/metrics", "get /metrics").await
    }

    /// A node's kubelet, through the API server.
    pub fn kubelet(&self, node: &str) -> Kubelet {
        Kubelet { client: self.clone(), root: format!("{}/proxy", Resource::NODES.path_of(node)) }
    }
}

/// A kubelet, from [`Client::kubelet`] or [`Access::kubelet`](crate::Access::kubelet).
pub struct Kubelet {
    client: Client,
    /// The path under which the client's server has the kubelet's pages.
    root: String,
}

impl Kubelet {
    pub(crate) fn direct(client: Client) -> Self {
        Self { client, root: String::new() }
    }

    /// Where its pages are, without a final slash.
    pub fn url(&self) -> String {
        format!("{}{}", self.client.server().trim_end_matches('/'), self.root)
    }

    /// The KubeletConfiguration in effect, from `/configz`.
    pub async fn configuration(&self) -> Result<Value, Failure> {
        let mut page: Value = parse(&self.client.text(&format!("{}/configz", self.root), KUBELET_PERMISSION).await?)?;
        match page["kubeletconfig"].take() {
            configuration @ Value::Object(_) => Ok(configuration),
            _ => Err(Failure::Other("the answer has no `kubeletconfig`".into())),
        }
    }

    /// Its feature gates and cgroup version, from `/metrics`.
    pub async fn metrics(&self) -> Result<Metrics, Failure> {
        Metrics::read(&self.client, &format!("{}/metrics", self.root), KUBELET_PERMISSION).await
    }
}
