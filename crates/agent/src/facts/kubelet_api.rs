//! What the kubelet serves about itself on its authenticated port.

use std::net::{IpAddr, SocketAddr};

use anyhow::{Context, ensure};
use futures::{AsyncBufReadExt, TryStreamExt};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Map, Value};
use tokio::time::timeout;

use super::probe::API_TIMEOUT;
use crate::args::NodeArgs;

pub struct KubeletApi {
    url: Option<http::Uri>,
    /// The API server's credentials serve for the kubelet too.
    config: kube::Config,
}

pub struct Kubelet {
    url: String,
    client: kube::Client,
}

impl KubeletApi {
    pub fn new(args: &NodeArgs, mut config: kube::Config) -> anyhow::Result<Self> {
        config.accept_invalid_certs = args.kubelet_insecure_tls;
        config.tls_server_name = None;
        config.proxy_url = None;
        config.default_retry = false;
        if let Some(path) = &args.kubelet_ca {
            let certificates = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            let certificates = certificates.with_context(|| format!("cannot read --kubelet-ca {}", path.display()))?;
            ensure!(!certificates.is_empty(), "--kubelet-ca {} holds no PEM certificate", path.display());
            config.root_cert = Some(certificates.iter().map(|der| der.to_vec()).collect());
            config.root_cert_file = None;
        }
        ensure!(args.kubelet_url.as_ref().is_none_or(|url| url.scheme().is_some()), "--kubelet-url lacks `https://`");
        Ok(Self { url: args.kubelet_url.clone(), config })
    }

    pub fn connect(&self, node: Option<&Value>) -> anyhow::Result<Kubelet> {
        let mut config = self.config.clone();
        config.cluster_url = match &self.url {
            Some(url) => url.clone(),
            None => {
                let address =
                    node.and_then(address).context("the Node gives no kubelet address: pass --kubelet-url")?;
                format!("https://{address}").parse()?
            }
        };
        let url = config.cluster_url.to_string().trim_end_matches('/').to_owned();
        Ok(Kubelet { url, client: config.try_into()? })
    }
}

fn address(node: &Value) -> Option<SocketAddr> {
    let addresses = node["status"]["addresses"].as_array()?;
    let of_type = |name: &str| addresses.iter().find(|address| address["type"] == name);
    let ip: IpAddr = of_type("InternalIP").or_else(|| of_type("ExternalIP"))?["address"].as_str()?.parse().ok()?;
    let port = node["status"]["daemonEndpoints"]["kubeletEndpoint"]["Port"].as_u64()?;
    Some((ip, u16::try_from(port).ok()?).into())
}

impl Kubelet {
    pub async fn configuration(&self) -> anyhow::Result<Value> {
        self.get("/configz", async |request| {
            let mut reply: Map<String, Value> = self.client.request(request).await?;
            reply.remove("kubeletconfig").filter(Value::is_object).context("the reply has no `kubeletconfig`")
        })
        .await
    }

    /// Every gate as it is in effect. The configuration lists only those that someone set.
    pub async fn feature_gates(&self) -> anyhow::Result<Value> {
        self.get("/metrics", async |request| {
            let lines = self.client.request_stream(request).await?.lines();
            let gate = |line: &str| podfate_service::feature_gate(line).map(|(name, on)| (name.to_owned(), on.into()));
            let gates: Map<_, _> = lines.try_filter_map(async |line| Ok(gate(&line))).try_collect().await?;
            ensure!(!gates.is_empty(), "the reply has no `kubernetes_feature_enabled`");
            Ok(gates.into())
        })
        .await
    }

    async fn get(
        &self,
        path: &str,
        read: impl AsyncFnOnce(http::Request<Vec<u8>>) -> anyhow::Result<Value>,
    ) -> anyhow::Result<Value> {
        let reply = timeout(API_TIMEOUT, read(http::Request::get(path).body(Vec::new())?)).await;
        let reply = reply.unwrap_or_else(|late| Err(late.into()));
        reply.map_err(|error| match error.downcast_ref() {
            Some(kube::Error::Api(status)) => anyhow::anyhow!("{}{path}: {}", self.url, status.message.trim()),
            _ => anyhow::anyhow!("{}{path}: {}", self.url, error.root_cause()),
        })
    }
}
