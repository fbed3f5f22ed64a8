//! How one registry is reached: its scheme, certificates, proxy and credentials.

use std::fs;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::login::Login;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const USER_AGENT: &str = concat!("podfate/", env!("CARGO_PKG_VERSION"));

pub struct Connection {
    /// The registry's address, such as `https://ghcr.io`.
    pub base: String,
    pub login: Login,
    pub http: reqwest::Client,
}

impl Connection {
    pub async fn open(host: &str, authorities: &[PathBuf]) -> Result<Self> {
        let pems: Vec<Vec<u8>> = authorities
            .iter()
            .chain(&dockers_authorities(host))
            .map(|path| read_authority(path))
            .collect::<Result<_>>()?;
        let mut builder = reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(READ_TIMEOUT);
        for pem in &pems {
            builder = builder.tls_certs_merge(reqwest::Certificate::from_pem_bundle(pem)?);
        }
        let is_local = is_loopback(host);
        let http = if is_local { builder.no_proxy() } else { builder }.build()?;
        // A server that speaks TLS answers plain HTTP with 400, or not at all.
        let answer = if is_local { http.get(format!("http://{host}/v2/")).send().await.ok() } else { None };
        let is_plain = answer.is_some_and(|answer| answer.status() != reqwest::StatusCode::BAD_REQUEST);
        let base = format!("{}://{host}", if is_plain { "http" } else { "https" });
        Ok(Self { base, login: Login::find(host), http })
    }
}

pub fn read_authority(path: &Path) -> Result<Vec<u8>> {
    let pem = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let is_certificate = reqwest::Certificate::from_pem_bundle(&pem).is_ok_and(|found| !found.is_empty());
    is_certificate.then_some(pem).with_context(|| format!("{} holds no PEM certificate", path.display()))
}

fn dockers_authorities(host: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new("/etc/docker/certs.d").join(host)).into_iter().flatten().flatten();
    files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|ending| ending == "crt")).collect()
}

fn is_loopback(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    name == "localhost" || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
