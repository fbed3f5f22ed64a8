//! How one registry is reached: its scheme, certificates, proxy and credentials.

use std::fs;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use docker_credential::{CredentialRetrievalError, DockerCredential};
use oci_client::client::{Certificate, CertificateEncoding, ClientConfig, ClientProtocol};
use oci_client::secrets::RegistryAuth;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const READ_TIMEOUT: Duration = Duration::from_secs(60);
const USER_AGENT: &str = concat!("podfate/", env!("CARGO_PKG_VERSION"));
/// The name under which `docker login` stores Docker Hub's credentials.
const HUB_LOGIN: &str = "https://index.docker.io/v1/";
const HUB: &str = "index.docker.io";

pub struct Connection {
    /// The registry's address, such as `https://ghcr.io`.
    pub base: String,
    pub credentials: RegistryAuth,
    /// The client that logs in, whatever scheme the registry asks for.
    pub oci: oci_client::Client,
    /// The client that fetches. `oci` hides an answer's headers, and with them `Retry-After`.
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
        let oci = oci_client::Client::try_from(ClientConfig {
            protocol: if is_plain { ClientProtocol::Http } else { ClientProtocol::Https },
            extra_root_certificates: pems
                .into_iter()
                .map(|data| Certificate { encoding: CertificateEncoding::Pem, data })
                .collect(),
            connect_timeout: Some(CONNECT_TIMEOUT),
            read_timeout: Some(READ_TIMEOUT),
            user_agent: USER_AGENT,
            // Naming any proxy turns those of the environment off, and this one is used for no host.
            http_proxy: is_local.then(|| "http://localhost".into()),
            no_proxy: is_local.then(|| "*,127.0.0.0/8,::1".into()),
            ..ClientConfig::default()
        })?;
        let base = format!("{}://{host}", if is_plain { "http" } else { "https" });
        Ok(Self { base, credentials: credentials(host)?, oci, http })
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

fn credentials(host: &str) -> Result<RegistryAuth> {
    use CredentialRetrievalError::{ConfigNotFound, ConfigReadError, HelperFailure, NoCredentialConfigured};
    match docker_credential::get_credential(if host == HUB { HUB_LOGIN } else { host }) {
        Ok(DockerCredential::UsernamePassword(user, password)) => Ok(RegistryAuth::Basic(user, password)),
        // Azure's registries, which hand these out, take one as the password of this user.
        Ok(DockerCredential::IdentityToken(token)) => {
            Ok(RegistryAuth::Basic("00000000-0000-0000-0000-000000000000".into(), token))
        }
        // A helper also fails for a registry that it has nothing for.
        Err(ConfigNotFound | ConfigReadError | NoCredentialConfigured | HelperFailure { .. }) => {
            Ok(RegistryAuth::Anonymous)
        }
        Err(error) => Err(anyhow!("cannot get the credentials for {host} from Docker's config: {error}")),
    }
}
