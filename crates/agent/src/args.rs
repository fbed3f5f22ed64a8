//! The agent's flags.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Context;
use podfate_live::Access;

/// The flags of `podfate agent`.
#[derive(clap::Args, Clone, Debug)]
pub struct Args {
    /// What to do about a pod that lacks the isolation it asked for
    #[arg(long, value_name = "MODE", default_value = "audit")]
    pub(crate) mode: Mode,

    /// A namespace whose pods are reported but never refused (repeatable)
    #[arg(long = "exempt-namespace", value_name = "NAME")]
    pub(crate) exempt_namespaces: Vec<String>,

    /// The container runtime's NRI socket
    #[arg(long, value_name = "PATH", default_value = "/var/run/nri/nri.sock")]
    pub(crate) nri_socket: PathBuf,

    #[command(flatten)]
    pub(crate) node: NodeArgs,

    /// Seconds between scans of the runtime's pods over CRI
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) scan_interval: u32,

    /// Seconds between probes of the node's facts
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) facts_interval: u32,

    /// Do not write the node's NodeFacts object
    #[arg(long)]
    pub(crate) no_publish: bool,

    /// Serve /metrics, /healthz and /readyz on this address, over plain HTTP
    #[arg(long, value_name = "ADDR", value_parser = podfate_service::parse_address)]
    pub(crate) metrics_listen: Option<SocketAddr>,

    #[command(flatten)]
    pub(crate) log: podfate_service::LogArgs,
}

#[derive(clap::ValueEnum, serde::Serialize, Clone, Copy, Debug)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    /// Write an Event and a metric
    Audit,
    /// Also refuse its containers
    Enforce,
}

/// Where the facts of a node are read.
#[derive(clap::Args, Clone, Debug)]
pub struct NodeArgs {
    /// The name of this machine's Node
    #[arg(long, value_name = "NAME", env = "NODE_NAME", value_parser = node_name)]
    pub(crate) node_name: String,

    /// The container runtime's CRI socket
    #[arg(long, value_name = "PATH", default_value = "/run/containerd/containerd.sock", value_parser = socket_path)]
    pub(crate) cri_socket: PathBuf,

    /// The folder that holds the node's proc, sys and etc
    #[arg(long, value_name = "DIR", default_value = "/")]
    pub(crate) host_root: PathBuf,

    /// The kubeconfig file [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,

    /// The kubelet's authenticated port [default: the Node's internal address and kubelet port]
    #[arg(long, value_name = "URL")]
    pub(crate) kubelet_url: Option<http::Uri>,

    /// The CA of the kubelet's serving certificate [default: the cluster's CA]
    #[arg(long, value_name = "FILE")]
    pub(crate) kubelet_ca: Option<PathBuf>,

    /// Accept any serving certificate from the kubelet, such as a self-signed one
    #[arg(long, conflicts_with = "kubelet_ca")]
    pub(crate) kubelet_insecure_tls: bool,
}

impl NodeArgs {
    pub(crate) fn names_kubeconfig(&self) -> bool {
        self.kubeconfig.is_some()
    }

    pub(crate) async fn access(&self) -> anyhow::Result<Access> {
        let access = Access::find(self.kubeconfig.as_deref(), None).await;
        match &self.kubeconfig {
            Some(path) => access.with_context(|| format!("cannot use the kubeconfig {}", path.display())),
            None => access.ok().context("no kubeconfig or service account found: pass --kubeconfig"),
        }
    }
}

/// The name goes into URLs and a field selector, so it must be one that a Node can have.
fn node_name(text: &str) -> Result<String, &'static str> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '.';
    if text.len() <= 253 && text.starts_with(|c: char| c.is_ascii_alphanumeric()) && text.chars().all(allowed) {
        Ok(text.to_owned())
    } else {
        Err("a node's name has only lower-case letters, digits, `-` and `.`")
    }
}

/// Also takes the kubelet's spelling, `unix:///path`.
fn socket_path(text: &str) -> Result<PathBuf, &'static str> {
    match text.strip_prefix("unix://").unwrap_or(text) {
        path if path.is_empty() || path.contains("://") => Err("expected the path of a Unix socket"),
        path => Ok(path.into()),
    }
}
