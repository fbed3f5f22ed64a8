//! Images in registries.

mod connection;
mod login;
mod session;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::Read;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use oci_spec::distribution::Reference;
use reqwest::header::ACCEPT;
use reqwest::{Method, Response, StatusCode};
use tokio::runtime::Runtime;

use self::connection::Connection;
use self::login::Login;
use self::session::Session;
use crate::cache::Cache;
use crate::digest;
use crate::facts::Image;
use crate::manifests::{self, Layer, Store, read_document};
use crate::platforms::{self, Depth};

const MEDIA_TYPES: &str = "application/vnd.oci.image.index.v1+json, \
    application/vnd.docker.distribution.manifest.list.v2+json, application/vnd.oci.image.manifest.v1+json, \
    application/vnd.docker.distribution.manifest.v2+json";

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
        let mirror = self.mirrors.iter().find(|mirror| mirror.registry == image.registry());
        let (host, name) = match mirror {
            Some(mirror) => (mirror.host.clone(), format!("{}{}", mirror.prefix, image.repository())),
            None => (image.registry().into(), image.repository().into()),
        };
        Repository {
            registries: self,
            cache,
            reference: Reference::with_tag(host, name, version.clone()),
            version,
            is_mirror: mirror.is_some(),
            session: OnceCell::new(),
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
    is_mirror: bool,
    session: OnceCell<Session>,
}

impl Repository<'_> {
    /// Reads the image, and of an index only the list of its platforms.
    pub fn image(&self) -> Result<Image> {
        let top = if self.version.contains(':') { self.manifest(&self.version)? } else { self.tagged()? };
        match top {
            Some(top) => platforms::read_image(&top, self, Depth::List),
            None => Ok(Image { missing: true, ..Image::default() }),
        }
    }

    /// Reads what the tag names. Docker Hub counts each GET of a manifest and no HEAD, so the cache is tried first.
    fn tagged(&self) -> Result<Option<Vec<u8>>> {
        let head = self.send(Method::HEAD, "manifests", &self.version)?;
        let named = head.headers().get("docker-content-digest").filter(|_| head.status() == StatusCode::OK);
        if let Some(bytes) = named.and_then(|digest| self.cached_manifest(digest.to_str().ok()?)) {
            return Ok(Some(bytes));
        }
        let Some(bytes) = self.document("manifests", &self.version)? else { return Ok(None) };
        self.cache.save("manifest", &digest::of(&bytes), |file| Ok(file.write_all(&bytes)?));
        Ok(Some(bytes))
    }

    fn cached_manifest(&self, digest: &str) -> Option<Vec<u8>> {
        read_document(self.cache.open("manifest", digest)?).ok().filter(|bytes| digest::verify(bytes, digest).is_ok())
    }

    fn document(&self, kind: &str, version: &str) -> Result<Option<Vec<u8>>> {
        self.get(kind, version)?.map(read_document).transpose()
    }

    fn session(&self) -> Result<&Session> {
        if let Some(session) = self.session.get() {
            return Ok(session);
        }
        let (host, runtime) = (self.reference.resolve_registry(), self.registries.runtime.handle().clone());
        let session = Session::open(self.registries.connection(host)?, runtime, self.reference.repository());
        let session = session.with_context(|| format!("cannot ask {host}"))?;
        Ok(self.session.get_or_init(|| session))
    }

    fn send(&self, method: Method, kind: &str, version: &str) -> Result<Response> {
        let session = self.session()?;
        let url = format!("{}/v2/{}/{kind}/{version}", session.connection.base, self.reference.repository());
        let answer = session.send(|http| http.request(method.clone(), &url).header(ACCEPT, MEDIA_TYPES));
        answer.with_context(|| format!("cannot ask {}", self.reference.resolve_registry()))
    }

    /// Fetches a manifest or a blob. `None` if the registry says that it has no such thing.
    fn get(&self, kind: &str, version: &str) -> Result<Option<Box<dyn Read>>> {
        let (host, session) = (self.reference.resolve_registry(), self.session()?);
        let answer = self.send(Method::GET, kind, version)?;
        let (status, body) = (answer.status(), session.body(answer));
        let code = match status {
            StatusCode::OK => return Ok(Some(Box::new(body))),
            StatusCode::NOT_FOUND => error_code(&read_document(body)?),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "UNAUTHORIZED".into(),
            status => bail!("{host} answered {status}"),
        };
        // Any web server says 404. Only a registry's own word is a fact, and it may hide a repository from strangers.
        match (code.as_str(), &session.connection.login) {
            ("UNAUTHORIZED", Login::Password { .. }) => bail!("{host} refused the credentials of Docker's config"),
            ("MANIFEST_UNKNOWN" | "BLOB_UNKNOWN" | "NAME_UNKNOWN" | "NOT_FOUND", _) if self.is_mirror => {
                bail!("the mirror {host} lacks it, which says nothing of the registry")
            }
            ("MANIFEST_UNKNOWN" | "BLOB_UNKNOWN", _) | ("NAME_UNKNOWN" | "NOT_FOUND", Login::Password { .. }) => {
                Ok(None)
            }
            ("UNAUTHORIZED" | "NAME_UNKNOWN" | "NOT_FOUND", Login::Anonymous { fault }) => {
                let advice = fault.unwrap_or("try `docker login`");
                bail!("{host} asks for credentials, or has no such repository; {advice}")
            }
            _ => bail!("{host} answered {status}"),
        }
    }
}

fn error_code(body: &[u8]) -> String {
    let answer: serde_json::Value = serde_json::from_slice(body).unwrap_or_default();
    answer["errors"][0]["code"].as_str().unwrap_or_default().into()
}

impl Store for Repository<'_> {
    fn manifest(&self, digest: &str) -> Result<Option<Vec<u8>>> {
        digest::parts(digest)?;
        if let Some(bytes) = self.cached_manifest(digest) {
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
