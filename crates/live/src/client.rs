//! Single requests to a server, each within a time limit.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{AsyncBufReadExt, StreamExt, TryStreamExt};
use http::header::CONTENT_TYPE;
use http::{Method, Request};
use serde::Serialize;
use serde_json::Value;

use crate::object::parse;
use crate::resource::encode;
use crate::{Failure, Resource, connection};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const RETRIES_WHEN_THROTTLED: u32 = 6;
const RETRIES_WHEN_UNAVAILABLE: u32 = 2;

pub(crate) type Lines = BoxStream<'static, Result<String, Failure>>;

/// A connection to an API server, from [`Access::connect`](crate::Access::connect). It is cheap to clone.
#[derive(Clone)]
pub struct Client {
    inner: Arc<Mutex<kube::Client>>,
    /// The configuration that gives new credentials when the server refuses the old.
    renewal: Option<kube::Config>,
    namespace: String,
    server: String,
    timeout: Duration,
    timeout_setting: Option<&'static str>,
    field_manager: Option<&'static str>,
}

impl Client {
    pub(crate) fn new(inner: kube::Client, renewal: Option<kube::Config>, server: String, timeout: Duration) -> Self {
        let namespace = inner.default_namespace().to_owned();
        Self {
            inner: Arc::new(Mutex::new(inner)),
            renewal,
            namespace,
            server,
            timeout,
            timeout_setting: None,
            field_manager: None,
        }
    }

    /// Names the `setting` that moves the time limit in each failure that the limit causes.
    #[must_use]
    pub fn with_timeout_setting(self, setting: &'static str) -> Self {
        Self { timeout_setting: Some(setting), ..self }
    }

    /// Writes under this name, which `managedFields` records.
    #[must_use]
    pub fn with_field_manager(self, name: &'static str) -> Self {
        Self { field_manager: Some(name), ..self }
    }

    pub(crate) fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, timeout_setting: None, ..self }
    }

    /// The server's URL.
    pub fn server(&self) -> &str {
        &self.server
    }

    /// The namespace of the kubeconfig's context.
    pub fn default_namespace(&self) -> &str {
        &self.namespace
    }

    /// Whether the server is known to lack the resource's API group, as it lacks a CRD that nobody installed.
    ///
    /// Authorisation comes before routing, so only discovery tells an absent CRD from a forbidden one.
    pub async fn lacks(&self, resource: Resource<'_>) -> bool {
        let path = resource.group_path();
        self.text(&path, &format!("get {path}")).await.is_err_and(|failure| failure.is_not_found())
    }

    /// One object, as it is now.
    pub async fn get(&self, resource: Resource<'_>, name: &str) -> Result<Value, Failure> {
        parse(&self.text(&resource.path_of(name), &resource.permission("get")).await?)
    }

    /// One object from the API server's cache, which spares etcd and may lag.
    pub async fn get_cached(&self, resource: Resource<'_>, name: &str) -> Result<Value, Failure> {
        let path = format!("{}?resourceVersion=0", resource.path_of(name));
        parse(&self.text(&path, &resource.permission("get")).await?)
    }

    /// Adds an object.
    pub async fn create(&self, resource: Resource<'_>, object: &impl Serialize) -> Result<(), Failure> {
        self.write(Method::POST, resource.path(), object, &resource.permission("create")).await
    }

    /// Overwrites an object, unless it has changed since its `resourceVersion`.
    pub async fn replace(&self, resource: Resource<'_>, name: &str, object: &impl Serialize) -> Result<(), Failure> {
        self.write(Method::PUT, resource.path_of(name), object, &resource.permission("update")).await
    }

    async fn write(
        &self,
        method: Method,
        mut path: String,
        object: &impl Serialize,
        permission: &str,
    ) -> Result<(), Failure> {
        if let Some(name) = self.field_manager {
            path += &format!("?fieldManager={}", encode(name));
        }
        let body = serde_json::to_vec(object).map_err(Failure::other)?;
        let request = Request::builder().method(method).uri(path).header(CONTENT_TYPE, "application/json");
        self.send(request.body(body).map_err(Failure::other)?, permission).await.map(drop)
    }

    pub(crate) async fn text(&self, path: &str, permission: &str) -> Result<String, Failure> {
        self.send(get_request(path)?, permission).await
    }

    async fn send(&self, request: Request<Vec<u8>>, permission: &str) -> Result<String, Failure> {
        let mut failures = 0;
        loop {
            let client = self.inner().clone();
            let failure = match self.in_time(client.request_text(request.clone())).await? {
                Ok(text) => return Ok(text),
                Err(error) => Failure::of_request(error, permission),
            };
            failures += 1;
            match failure.code() {
                Some(401) if failures == 1 && self.renew()? => {}
                Some(429) if failures <= RETRIES_WHEN_THROTTLED => {
                    tokio::time::sleep(FIRST_PAUSE * (1 << failures)).await
                }
                Some(503 | 504) if failures <= RETRIES_WHEN_UNAVAILABLE => tokio::time::sleep(FIRST_PAUSE).await,
                _ => return Err(failure),
            }
        }
    }

    fn inner(&self) -> MutexGuard<'_, kube::Client> {
        self.inner.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether there are new credentials to try.
    fn renew(&self) -> Result<bool, Failure> {
        let Some(config) = &self.renewal else { return Ok(false) };
        *self.inner() = connection::open(config).map_err(Failure::other)?;
        Ok(true)
    }

    /// Streams an answer line by line. The caller limits the wait, since a watch's lines come when they come.
    pub(crate) async fn lines(&self, path: &str, permission: &str) -> Result<Lines, Failure> {
        let client = self.inner().clone();
        let body =
            client.request_stream(get_request(path)?).await.map_err(|error| Failure::of_request(error, permission));
        if body.as_ref().is_err_and(|failure| failure.code() == Some(401)) {
            self.renew()?;
        }
        Ok(body?.lines().map_err(Failure::other).boxed())
    }

    pub(crate) async fn in_time<T>(&self, answer: impl Future<Output = T>) -> Result<T, Failure> {
        tokio::time::timeout(self.timeout, answer).await.map_err(|_| {
            let hint = self.timeout_setting.map(|setting| format!(" (see {setting})")).unwrap_or_default();
            Failure::Other(format!("no answer within {:?}{hint}", self.timeout))
        })
    }
}

fn get_request(path: &str) -> Result<Request<Vec<u8>>, Failure> {
    Request::get(path).body(Vec::new()).map_err(Failure::other)
}
