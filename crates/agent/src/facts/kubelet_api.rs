//! What the kubelet serves about itself on its authenticated port.

use std::net::{IpAddr, SocketAddr};

use anyhow::{Context, ensure};
use podfate_live::{Access, Failure, KubeletTrust};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::Value;

use super::probe::API_TIMEOUT;
use crate::args::NodeArgs;

pub struct KubeletApi {
    url: Option<http::Uri>,
    access: Access,
    trust: KubeletTrust,
}

pub struct Kubelet(podfate_live::Kubelet);

impl KubeletApi {
    pub fn new(args: &NodeArgs, access: Access) -> anyhow::Result<Self> {
        let mut trust = KubeletTrust { authorities: None, insecure: args.kubelet_insecure_tls };
        if let Some(path) = &args.kubelet_ca {
            let certificates = CertificateDer::pem_file_iter(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            let certificates = certificates.with_context(|| format!("cannot read --kubelet-ca {}", path.display()))?;
            ensure!(!certificates.is_empty(), "--kubelet-ca {} holds no PEM certificate", path.display());
            trust.authorities = Some(certificates.iter().map(|der| der.to_vec()).collect());
        }
        ensure!(args.kubelet_url.as_ref().is_none_or(|url| url.scheme().is_some()), "--kubelet-url lacks `https://`");
        Ok(Self { url: args.kubelet_url.clone(), access, trust })
    }

    pub fn connect(&self, node: Option<&Value>) -> anyhow::Result<Kubelet> {
        let url = match &self.url {
            Some(url) => url.clone(),
            None => {
                let address =
                    node.and_then(address).context("the Node gives no kubelet address: pass --kubelet-url")?;
                format!("https://{address}").parse()?
            }
        };
        Ok(Kubelet(self.access.kubelet(url, &self.trust, API_TIMEOUT)?))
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
        self.0.configuration().await.map_err(|failure| self.blame("/configz", &failure))
    }

    /// Every gate as it is in effect. The configuration lists only those that someone set.
    pub async fn feature_gates(&self) -> anyhow::Result<Value> {
        let metrics = self.0.metrics().await.map_err(|failure| self.blame("/metrics", &failure))?;
        Ok(metrics.feature_gates.into())
    }

    fn blame(&self, page: &str, failure: &Failure) -> anyhow::Error {
        anyhow::anyhow!("{}{page}: {}", self.0.url(), failure.cause())
    }
}
