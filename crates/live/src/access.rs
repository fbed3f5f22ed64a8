//! Which cluster to talk to, chosen as kubectl chooses it.

use std::env;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::credentials::{kubeconfig_error, public_url};
use crate::{Client, Kubelet, connection};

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
    /// The name that it must have, in place of the address.
    pub name: Option<String>,
}

impl Access {
    /// Reads the `kubeconfig`, or else `$KUBECONFIG`, `~/.kube/config` or the pod's service account.
    pub async fn find(kubeconfig: Option<&Path>, context: Option<&str>) -> anyhow::Result<Self> {
        let files = kubeconfig.map_or_else(default_files, |path| vec![path.to_owned()]);
        if files.is_empty() {
            // Whoever names a context does not mean the cluster that podfate happens to run in.
            let own = Config::incluster().ok().filter(|_| context.is_none());
            return own.map(Self).context("there is no kubeconfig at $KUBECONFIG or ~/.kube/config");
        }
        let read = |merged: Kubeconfig, file: &PathBuf| {
            let merged = Kubeconfig::read_from(file).and_then(|more| merged.merge(more));
            merged.map_err(kubeconfig_error).with_context(|| file.display().to_string())
        };
        let kubeconfig = files.iter().try_fold(Kubeconfig::default(), read)?;
        let written =
            kubeconfig.clusters.iter().filter_map(|named| named.cluster.as_ref()?.proxy_url.as_ref()?.parse().ok());
        let written: Vec<http::Uri> = written.collect();
        let options = KubeConfigOptions { context: context.map(str::to_owned), ..KubeConfigOptions::default() };
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &options).await.map_err(kubeconfig_error)?;
        // As in Go, the environment's proxy is not for this machine.
        if is_loopback(&config.cluster_url) {
            config.proxy_url.take_if(|proxy| !written.contains(proxy));
        }
        Ok(Self(config))
    }

    /// A client of the API server, which waits `timeout` for each answer.
    pub fn connect(&self, timeout: Duration) -> anyhow::Result<Client> {
        let renewal = self.0.auth_info.exec.is_some().then(|| self.0.clone());
        Ok(Client::new(connection::open(&self.0)?, renewal, public_url(&self.0.cluster_url), timeout))
    }

    /// A kubelet at its own port, where the API server's credentials serve too.
    pub fn kubelet(&self, url: http::Uri, trust: &KubeletTrust, timeout: Duration) -> anyhow::Result<Kubelet> {
        let mut config = self.0.clone();
        config.cluster_url = url;
        config.accept_invalid_certs = trust.insecure;
        config.tls_server_name.clone_from(&trust.name);
        config.proxy_url = None;
        if let Some(authorities) = &trust.authorities {
            config.root_cert = Some(authorities.clone());
            config.root_cert_file = None;
        }
        Ok(Kubelet::direct(Self(config).connect(timeout)?))
    }
}

/// The kubeconfig files of `$KUBECONFIG` or the home folder. As for kubectl, one that does not exist is passed over.
fn default_files() -> Vec<PathBuf> {
    let listed = env::var_os("KUBECONFIG").filter(|list| !list.is_empty());
    let own = || env::home_dir().map(|home| home.join(".kube").join("config")).into_iter().collect();
    let mut files: Vec<PathBuf> = listed.map_or_else(own, |list| env::split_paths(&list).collect());
    files.retain(|file| file.exists());
    files
}

fn is_loopback(url: &http::Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
