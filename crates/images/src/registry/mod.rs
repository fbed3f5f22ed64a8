//! Images in registries.

mod connection;

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use futures::TryStreamExt;
use oci_client::manifest::{
    IMAGE_MANIFEST_LIST_MEDIA_TYPE, IMAGE_MANIFEST_MEDIA_TYPE, OCI_IMAGE_INDEX_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE,
};
use oci_client::secrets::RegistryAuth;
use oci_client::{Reference, RegistryOperation};
use reqwest::header::{ACCEPT, RETRY_AFTER};
use reqwest::{Response, StatusCode};
use tokio::runtime::Runtime;
use tokio_util::io::{StreamReader, SyncIoBridge};

use self::connection::Connection;
use crate::cache::Cache;
use crate::digest;
use crate::facts::Image;
use crate::manifests::{self, Layer, Store, read_document};

const MEDIA_TYPES: [&str; 4] =
    [OCI_IMAGE_INDEX_MEDIA_TYPE, IMAGE_MANIFEST_LIST_MEDIA_TYPE, OCI_IMAGE_MEDIA_TYPE, IMAGE_MANIFEST_MEDIA_TYPE];
const ATTEMPTS: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// Where a registry's images are read from instead, as in `docker.io=harbor.example.com/hub`.
#[derive(Clone, Debug)]
pub struct Mirror {
    registry: String,
    host: String,
    /// What the mirror puts before a repository's name: empty, or with a slash at its end.
    prefix: String,
}

impl FromStr for Mirror {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "expected REGISTRY=HOST[/PREFIX], such as docker.io=harbor.example.com/hub";
        let (registry, mirror) = text.split_once('=').ok_or(FORM)?;
        let mirror = format!("{}/", mirror.trim_start_matches("https://").trim_end_matches('/'));
        let (host, prefix) =
            mirror.split_once('/').filter(|(host, _)| !host.is_empty() && !host.ends_with(':')).ok_or(FORM)?;
        Ok(Self { registry: registry.into(), host: host.into(), prefix: prefix.into() })
    }
}

type SharedConnection = Arc<OnceLock<Result<Arc<Connection>, String>>>;

pub struct Registries {
    runtime: Runtime,
    mirrors: Vec<Mirror>,
    authorities: Vec<PathBuf>,
    is_offline: bool,
    /// One for each host, so that its credential helper runs once.
    connections: Mutex<HashMap<String, SharedConnection>>,
}

impl Registries {
    pub fn new(mirrors: Vec<Mirror>, authorities: Vec<PathBuf>, is_offline: bool) -> Result<Self> {
        authorities.iter().try_for_each(|path| connection::read_authority(path).map(drop))?;
        #[allow(deprecated, reason = "it picks the one provider that is linked")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        Ok(Self { runtime, mirrors, authorities, is_offline, connections: Mutex::default() })
    }

    pub fn repository<'a>(&'a self, image: &Reference, cache: &'a Cache) -> Repository<'a> {
        let version = image.digest().or(image.tag()).unwrap_or("latest").to_owned();
        let (host, name) = match self.mirrors.iter().find(|mirror| mirror.registry == image.registry()) {
            Some(mirror) => (mirror.host.clone(), format!("{}{}", mirror.prefix, image.repository())),
            None => (image.registry().into(), image.repository().into()),
        };
        Repository {
            registries: self,
            cache,
            reference: Reference::with_tag(host, name, version.clone()),
            version,
            token: Mutex::default(),
        }
    }

    fn connection(&self, host: &str) -> Result<Arc<Connection>> {
        ensure!(!self.is_offline, "it is in no archive, and --offline forbids asking {host}");
        let shared =
            self.connections.lock().unwrap_or_else(PoisonError::into_inner).entry(host.into()).or_default().clone();
        let open = || {
            self.runtime
                .block_on(Connection::open(host, &self.authorities))
                .map(Arc::new)
                .map_err(|error| format!("{error:#}"))
        };
        shared.get_or_init(open).clone().map_err(|message| anyhow!(message))
    }
}

/// One image's repository. Nothing is asked of it that the cache can answer.
pub struct Repository<'a> {
    registries: &'a Registries,
    cache: &'a Cache,
    reference: Reference,
    /// The image's digest, or else its tag.
    version: String,
    /// The token for this repository. `Some(None)` once the registry turned out to use no tokens.
    token: Mutex<Option<Option<String>>>,
}

impl Repository<'_> {
    pub fn image(&self) -> Result<Image> {
        let top = if self.version.contains(':') {
            self.manifest(&self.version)?
        } else {
            self.document("manifests", &self.version)?
        };
        match top {
            Some(top) => crate::platforms::read_image(&top, self),
            None => Ok(Image { missing: true, ..Image::default() }),
        }
    }

    fn document(&self, kind: &str, version: &str) -> Result<Option<Vec<u8>>> {
        self.get(kind, version)?.map(read_document).transpose()
    }

    /// Fetches a manifest or a blob. `None` if the registry says that it has no such thing.
    fn get(&self, kind: &str, version: &str) -> Result<Option<Box<dyn Read>>> {
        let host = self.reference.resolve_registry();
        let (connection, runtime) = (self.registries.connection(host)?, &self.registries.runtime);
        let url = format!("{}/v2/{}/{kind}/{version}", connection.base, self.reference.repository());
        let answer = self.send_patiently(&connection, &url).with_context(|| format!("cannot ask {host}"))?;
        let status = answer.status();
        let body = StreamReader::new(
            answer
                .bytes_stream()
                .map_err(|error| io::Error::other(format!("the download broke off: {}", root_cause(error)))),
        );
        let body = SyncIoBridge::new_with_handle(body, runtime.handle().clone());
        match status {
            StatusCode::OK => Ok(Some(Box::new(body))),
            // Any web server says 404. Only a registry's own word is a fact.
            StatusCode::NOT_FOUND if is_unknown(&read_document(body)?) => Ok(None),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN if connection.credentials == RegistryAuth::Anonymous => {
                bail!("{host} asks for credentials, or has no such repository; try `docker login`")
            }
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => {
                bail!("{host} refused the credentials of Docker's config")
            }
            status => bail!("{host} answered {status}"),
        }
    }

    fn send_patiently(&self, connection: &Connection, url: &str) -> Result<Response> {
        for attempt in 1..ATTEMPTS {
            let answer = self.send(connection, url)?;
            match answer.status() {
                // A token lasts for minutes, and a layer may take longer.
                StatusCode::UNAUTHORIZED if attempt == 1 && self.token().take_if(|token| token.is_some()).is_some() => {
                }
                StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                    let wait = retry_after(&answer).unwrap_or(Duration::from_millis(500 << attempt));
                    ensure!(wait <= LONGEST_WAIT, "it limits requests, and asks to wait {} s", wait.as_secs());
                    std::thread::sleep(wait);
                }
                _ => return Ok(answer),
            }
        }
        self.send(connection, url)
    }

    fn token(&self) -> std::sync::MutexGuard<'_, Option<Option<String>>> {
        self.token.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, Connection { credentials, oci, http, .. }: &Connection, url: &str) -> Result<Response> {
        let (runtime, mut token) = (&self.registries.runtime, self.token());
        if token.is_none() {
            *token = Some(
                runtime
                    .block_on(oci.auth(&self.reference, credentials, RegistryOperation::Pull))
                    .map_err(root_cause)?,
            );
        }
        let request = http.get(url).header(ACCEPT, MEDIA_TYPES.join(", "));
        let request = match (token.clone().flatten(), credentials) {
            (Some(token), _) => request.bearer_auth(token),
            (None, RegistryAuth::Basic(user, password)) => request.basic_auth(user, Some(password)),
            (None, _) => request,
        };
        runtime.block_on(async { request.send().await }).map_err(root_cause)
    }
}

/// The outer errors name a URL, which after a redirect holds a signature.
fn root_cause(error: impl Into<anyhow::Error>) -> anyhow::Error {
    anyhow!("{:.300}", error.into().root_cause().to_string())
}

fn is_unknown(body: &[u8]) -> bool {
    let answer: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
    matches!(
        answer["errors"][0]["code"].as_str(),
        Some("MANIFEST_UNKNOWN" | "NAME_UNKNOWN" | "BLOB_UNKNOWN" | "NOT_FOUND")
    )
}

/// Reads `Retry-After`, which is a number of seconds or a date.
fn retry_after(answer: &Response) -> Option<Duration> {
    let text = answer.headers().get(RETRY_AFTER)?.to_str().ok()?;
    let until = || Some(jiff::fmt::rfc2822::parse(text).ok()?.timestamp().duration_since(jiff::Timestamp::now()));
    text.parse().ok().map(Duration::from_secs).or_else(|| Some(until()?.try_into().unwrap_or_default()))
}

impl Store for Repository<'_> {
    fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        digest::parts(digest)?;
        let kept = self.cache.open("manifest", digest).and_then(|file| read_document(file).ok());
        if let Some(bytes) = kept.filter(|bytes| digest::verify(bytes, digest).is_ok()) {
            return Ok(Some(bytes));
        }
        let Some(bytes) = self.document("manifests", digest)? else { return Ok(None) };
        digest::verify(&bytes, digest)?;
        self.cache.save("manifest", digest, |file| Ok(file.write_all(&bytes)?));
        Ok(Some(bytes))
    }

    fn config(&self, digest: &str) -> Result<Vec<u8>> {
        let kept = self.cache.open("config", digest).and_then(|file| read_document(file).ok());
        if let Some(config) = kept.and_then(|bytes| manifests::without_secrets(&bytes).ok()) {
            return Ok(config);
        }
        digest::parts(digest)?;
        let bytes = self.document("blobs", digest)?.with_context(|| format!("the registry lacks {digest}"))?;
        digest::verify(&bytes, digest)?;
        let config = manifests::without_secrets(&bytes)?;
        self.cache.save("config", digest, |file| Ok(file.write_all(&config)?));
        Ok(config)
    }

    fn layer(&self, layer: &Layer) -> Result<Box<dyn Read>> {
        digest::parts(&layer.digest)?;
        self.get("blobs", &layer.digest)?.with_context(|| format!("the registry lacks {}", layer.digest))
    }
}
