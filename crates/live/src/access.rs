//! Which cluster to talk to, chosen as kubectl chooses it.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::{Client, Kubelet};

/// A cluster's address, and the credentials for it.
#[derive(Clone)]
pub struct Access(Config);

/// Which serving certificate a kubelet may have.
#[derive(Clone)]
pub struct KubeletTrust {
    /// The authorities' certificates as DER, in place of the cluster's.
    pub authorities: Option<Vec<Vec<u8>>>,
    /// Whether any certificate will do.
    pub insecure: bool,
}

impl Access {
    /// Reads the `kubeconfig`, or else `$KUBECONFIG`, `~/.kube/config` or the pod's service account.
    pub async fn find(kubeconfig: Option<&Path>, context: Option<&str>) -> anyhow::Result<Self> {
        let kubeconfig = match kubeconfig {
            Some(path) => Kubeconfig::read_from(path)?,
            None => match Kubeconfig::read() {
                Ok(kubeconfig) => kubeconfig,
                // Whoever names a context does not mean the cluster that podfate happens to run in.
                Err(error) if context.is_some() => return Err(error.into()),
                Err(error) => return Ok(Self(Config::incluster().map_err(|_| error)?)),
            },
        };
        let options = KubeConfigOptions { context: context.map(str::to_owned), ..KubeConfigOptions::default() };
        Ok(Self(Config::from_custom_kubeconfig(kubeconfig, &options).await?))
    }

    /// A client of the API server, which waits `timeout` for each answer.
    pub fn connect(&self, timeout: Duration) -> anyhow::Result<Client> {
        let server = self.0.cluster_url.to_string();
        let client = self.0.clone().try_into().with_context(|| format!("cannot set up a client for {server}"))?;
        Ok(Client::new(client, server, timeout))
    }

    /// A kubelet at its own port, where the API server's credentials serve too.
    pub fn kubelet(&self, url: http::Uri, trust: &KubeletTrust, timeout: Duration) -> anyhow::Result<Kubelet> {
        let mut config = self.0.clone();
        config.cluster_url = url;
        config.accept_invalid_certs = trust.insecure;
        config.tls_server_name = None;
        config.proxy_url = None;
        config.default_retry = false;
        if let Some(authorities) = &trust.authorities {
            config.root_cert = Some(authorities.clone());
            config.root_cert_file = None;
        }
        Ok(Kubelet::direct(Self(config).connect(timeout)?))
    }
}
