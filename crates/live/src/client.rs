//! Single requests to a server, each within a time limit.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::stream::BoxStream;
use futures::{AsyncBufReadExt, StreamExt, TryStreamExt};
use http::header::{CONTENT_TYPE, RETRY_AFTER};
use http::{Method, Request};
use http_body_util::BodyExt;
use kube::client::Body;
use serde::Serialize;
use serde_json::Value;
use tokio::time::{Instant, sleep_until};

use crate::object::parse;
use crate::resource::encode;
use crate::{Failure, Resource, connection};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// The most of a `Retry-After` that is honoured.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const RETRIES_WHEN_THROTTLED: u32 = 6;
const RETRIES_WHEN_UNAVAILABLE: u32 = 2;

pub(crate) type Lines = BoxStream<'static, Result<String, Failure>>;

/// A connection to an API server, from [`Access::connect`](crate::Access::connect). It is cheap to clone.
#[derive(Clone)]
pub struct Client {
    inner: Arc<Mutex<kube::Client>>,
    /// The configuration that gives new credentials when the server refuses the old.
    renewal: Option<kube::Config>,
    /// Until when the server has asked for no request.
    not_before: Arc<Mutex<Option<Instant>>>,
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
            not_before: Arc::default(),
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

    /// The client of one watch. The server may hold one resource back and serve the others.
    pub(crate) fn for_a_watch(&self, timeout: Duration) -> Self {
        Self { timeout, timeout_setting: None, not_before: Arc::default(), ..self.clone() }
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
            let answer = async { text_of(self.attempt(request.clone(), permission).await?).await };
            self.wait_as_asked().await;
            let failure = match self.in_time(answer).await? {
                Ok(text) => return Ok(text),
                Err(failure) => failure,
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

    /// Sends a request once, and notes for how long the server then asks to be left alone.
    async fn attempt(&self, request: Request<Vec<u8>>, permission: &str) -> Result<Body, Failure> {
        let client = self.inner().clone();
        let (head, body) = client.send(request.map(Body::from)).await.map_err(Failure::other)?.into_parts();
        if !(head.status.is_client_error() || head.status.is_server_error()) {
            return Ok(body);
        }
        if let Some(seconds) = head.headers.get(RETRY_AFTER).and_then(|it| it.to_str().ok()?.trim().parse().ok()) {
            self.pause_for(seconds);
        }
        Err(Failure::of_answer(head.status.as_u16(), text_of(body).await?, permission))
    }

    /// Holds further requests back, as a `Retry-After` asks.
    pub(crate) fn pause_for(&self, seconds: u64) {
        *lock(&self.not_before) = Some(Instant::now() + LONGEST_PAUSE.min(Duration::from_secs(seconds)));
    }

    pub(crate) async fn wait_as_asked(&self) {
        let not_before = *lock(&self.not_before);
        if let Some(not_before) = not_before {
            sleep_until(not_before).await;
        }
    }

    fn inner(&self) -> MutexGuard<'_, kube::Client> {
        lock(&self.inner)
    }

    /// Whether there are new credentials to try.
    fn renew(&self) -> Result<bool, Failure> {
        let Some(config) = &self.renewal else { return Ok(false) };
        *self.inner() = connection::open(config).map_err(Failure::other)?;
        Ok(true)
    }

    /// Streams an answer line by line. The caller limits the wait, since a watch's lines come when they come.
    pub(crate) async fn lines(&self, path: &str, permission: &str) -> Result<Lines, Failure> {
        let body = self.attempt(get_request(path)?, permission).await;
        if body.as_ref().is_err_and(|failure| failure.code() == Some(401)) {
            self.renew()?;
        }
        Ok(body?.into_data_stream().map_err(io::Error::other).into_async_read().lines().map_err(Failure::other).boxed())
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

async fn text_of(body: Body) -> Result<String, Failure> {
    String::from_utf8(body.collect_bytes().await.map_err(Failure::other)?.into()).map_err(Failure::other)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
