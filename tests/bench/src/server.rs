//! An admission server on loopback: podfate's or OPA's.

use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustls::{ClientConfig, RootCertStore};
use serde_json::Value;

use crate::api_server::ApiServer;
use crate::client::Connection;
use crate::common::{Folder, eventually, peer};
use crate::fixtures;

const OPA: &str = "1.17.0";
pub const NODES: usize = 5000;
pub const TENANTS: usize = 5000;

/// A stand-in API server with these `nodes`, 5,000 namespaces with a quota each, and 50,000 ServiceAccounts.
pub fn large_cluster(nodes: &[Value]) -> ApiServer {
    let api = ApiServer::with(nodes);
    (0..TENANTS).flat_map(fixtures::tenant).for_each(|object| api.apply(&object));
    api.state().page_size = 500;
    api
}

pub struct Server {
    pub address: SocketAddr,
    /// Where reviews are posted.
    pub path: &'static str,
    /// From its start until it was ready.
    pub start_up: Duration,
    config: Arc<ClientConfig>,
    child: Child,
    _folder: Folder,
}

impl Server {
    /// It lists and watches a large cluster with 5,000 Nodes and their NodeFacts, which is returned with it.
    pub fn podfate(mode: &str) -> Result<(Self, ApiServer)> {
        let api = large_cluster(&fixtures::nodes(NODES));
        let folder = Folder::with(&[("kubeconfig", &api.kubeconfig())]);
        let mut command = folder.command(&["webhook", "--tls-cert=tls.crt", "--tls-key=tls.key", "--log-level=error"]);
        // On a busy machine, the default would let reviews pass unchecked.
        command.args(["--timeout=1m", "--mode", mode, "--listen"]);
        Ok((Self::start(folder, command, "/readyz", "/validate")?, api))
    }

    /// It is spared the nodes, and given the 20 pools as data.
    pub fn opa() -> Result<Self> {
        let folder = Folder::with(&[]);
        fixtures::rego().iter().for_each(|(name, content)| _ = folder.write(name, content));
        let mut command = folder.program(peer("opa", OPA)?, &["run", "rego", "admission.rego", "data", "--server"]);
        command.args(["--tls-cert-file=tls.crt", "--tls-private-key-file=tls.key", "--log-level=error"]);
        command.args(["--skip-version-check", "--addr"]);
        Self::start(folder, command, "/health", "/")
    }

    /// The command's last argument is the flag that takes the address.
    fn start(folder: Folder, mut command: Command, probe: &str, path: &'static str) -> Result<Self> {
        let issued = rcgen::generate_simple_self_signed(["localhost".to_owned()])?;
        folder.write("tls.crt", issued.cert.pem());
        folder.write("tls.key", issued.signing_key.serialize_pem());
        let mut roots = RootCertStore::empty();
        roots.add(issued.cert.der().clone())?;
        #[allow(deprecated, reason = "it picks the one provider that is linked")]
        let config = ClientConfig::builder().with_root_certificates(roots).with_no_client_auth();
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let started = Instant::now();
        let child = command.arg(address.to_string()).spawn()?;
        let mut server =
            Self { address, path, start_up: Duration::ZERO, config: config.into(), child, _folder: folder };
        eventually("the server is ready", || {
            assert!(matches!(server.child.try_wait(), Ok(None)), "the server stopped");
            server.get(probe).is_ok_and(|(status, _)| status == 200)
        });
        server.start_up = started.elapsed();
        Ok(server)
    }

    pub fn process(&self) -> u32 {
        self.child.id()
    }

    pub fn connect(&self) -> Result<Connection> {
        Connection::open(self.address, &self.config)
    }

    pub fn metric(&self, name: &str) -> Result<f64> {
        let (metrics, prefix) = (String::from_utf8(self.get("/metrics")?.1)?, format!("podfate_webhook_{name} "));
        Ok(metrics.lines().find_map(|line| line.strip_prefix(&prefix)).context("a metric is missing")?.parse()?)
    }

    pub fn get(&self, path: &str) -> Result<(u16, Vec<u8>)> {
        self.connect()?.request("GET", path, b"")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
