//! What the kubelet serves about itself on its authenticated port.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, ensure};
use podfate_live::{Access, Failure, KubeletTrust};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde_json::Value;

use crate::args::NodeArgs;

pub const API_TIMEOUT: Duration = Duration::from_secs(15);

pub struct KubeletApi {
    url: Option<http::Uri>,
    access: Access,
    trust: KubeletTrust,
}

/// A client for each name that its certificate may have.
pub struct Kubelet(Vec<podfate_live::Kubelet>);

impl KubeletApi {
    pub fn new(args: &NodeArgs, access: Access) -> anyhow::Result<Self> {
        let mut trust = KubeletTrust { authorities: None, insecure: args.kubelet_insecure_tls, name: None };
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
        // A certificate that the kubelet signed itself has its host's name, and no address.
        let host = node.and_then(host_name).filter(|_| self.trust.authorities.is_some());
        let trusts = host
            .into_iter()
            .map(|name| KubeletTrust { name: Some(name.into()), ..self.trust.clone() })
            .chain([self.trust.clone()]);
        trusts.map(|trust| self.access.kubelet(url.clone(), &trust, API_TIMEOUT)).collect::<Result<_, _>>().map(Kubelet)
    }
}

fn address(node: &Value) -> Option<SocketAddr> {
    let addresses = node["status"]["addresses"].as_array()?;
    let of_type = |name: &str| addresses.iter().find(|address| address["type"] == name);
    let ip: IpAddr = of_type("InternalIP").or_else(|| of_type("ExternalIP"))?["address"].as_str()?.parse().ok()?;
    let port = node["status"]["daemonEndpoints"]["kubeletEndpoint"]["Port"].as_u64()?;
    Some((ip, u16::try_from(port).ok()?).into())
}

fn host_name(node: &Value) -> Option<&str> {
    let listed = node["status"]["addresses"].as_array().into_iter().flatten().find(|it| it["type"] == "Hostname");
    listed.map_or(&node["metadata"]["name"], |it| &it["address"]).as_str()
}

impl Kubelet {
    pub async fn configuration(&self) -> anyhow::Result<Value> {
        self.ask("/configz", |kubelet| kubelet.configuration()).await
    }

    /// Every gate as it is in effect. The configuration lists only those that someone set.
    pub async fn feature_gates(&self) -> anyhow::Result<Value> {
        Ok(self.ask("/metrics", |kubelet| kubelet.metrics()).await?.feature_gates.into_iter().collect())
    }

    async fn ask<'a, T, F: Future<Output = Result<T, Failure>>>(
        &'a self,
        page: &str,
        ask: impl Fn(&'a podfate_live::Kubelet) -> F,
    ) -> anyhow::Result<T> {
        let mut complaint = String::new();
        for kubelet in &self.0 {
            let failure = match ask(kubelet).await {
                Ok(answer) => return Ok(answer),
                Err(failure) => failure,
            };
            complaint = format!("{}{page}: {}", kubelet.url(), failure.cause());
            if failure.code().is_some() {
                break;
            }
        }
        Err(anyhow::Error::msg(complaint))
    }
}
