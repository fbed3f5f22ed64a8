//! `/healthz`, `/readyz` and `/metrics`.

use std::convert::Infallible;
use std::sync::Arc;

use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderValue, Request, Response, StatusCode};
use http_body_util::Full;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::info::Info;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// A registry whose metrics are named `podfate_*`, holding `podfate_policy_info`.
pub fn registry(policy_sha256: &str) -> Registry {
    let mut registry = Registry::with_prefix("podfate");
    let labels = vec![("sha256", policy_sha256.to_owned()), ("version", env!("CARGO_PKG_VERSION").to_owned())];
    registry.register("policy", "The digest of the policy component, and the release that runs it", Info::new(labels));
    registry
}

type Readiness = dyn Fn() -> Result<(), &'static str> + Send + Sync;

/// Answers probes and scrapes.
#[derive(Clone)]
pub struct Monitor {
    registry: Arc<Registry>,
    readiness: Arc<Readiness>,
}

impl Monitor {
    /// Serves the metrics of `registry`. `readiness` is asked at each probe. Its error says what the server is waiting
    /// for.
    pub fn new(registry: Registry, readiness: impl Fn() -> Result<(), &'static str> + Send + Sync + 'static) -> Self {
        Self { registry: Arc::new(registry), readiness: Arc::new(readiness) }
    }

    /// The answer to a request for `path`: 404 unless it is one of the three.
    pub fn respond(&self, path: &str) -> Response<Full<Bytes>> {
        match path {
            "/healthz" => text_response(StatusCode::OK, "ok"),
            "/readyz" => match (self.readiness)() {
                Ok(()) => text_response(StatusCode::OK, "ok"),
                Err(reason) => text_response(StatusCode::SERVICE_UNAVAILABLE, reason),
            },
            "/metrics" => self.metrics(),
            _ => text_response(StatusCode::NOT_FOUND, "not found"),
        }
    }

    /// Serves plain HTTP until the future is dropped.
    pub async fn serve(self, listener: TcpListener) {
        loop {
            let stream = TokioIo::new(crate::accept(&listener).await);
            let monitor = self.clone();
            let service = service_fn(move |request: Request<_>| {
                std::future::ready(Ok::<_, Infallible>(monitor.respond(request.uri().path())))
            });
            tokio::spawn(http1::Builder::new().timer(TokioTimer::new()).serve_connection(stream, service));
        }
    }

    fn metrics(&self) -> Response<Full<Bytes>> {
        let mut text = String::new();
        if encode(&mut text, &self.registry).is_err() {
            return text_response(StatusCode::INTERNAL_SERVER_ERROR, "cannot encode the metrics");
        }
        let mut response = Response::new(Full::from(text));
        response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(OPEN_METRICS));
        response
    }
}

/// A response of one line.
pub fn text_response(status: StatusCode, line: &str) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::from(format!("{line}\n")));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}
