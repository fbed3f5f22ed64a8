//! TLS connections, from the handshake to the drain.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto::Builder;
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::routes::Routes;

const MAX_CONNECTIONS: usize = 1000;
const MAX_STREAMS: u32 = 100;
const HANDSHAKE: Duration = Duration::from_secs(10);
/// Longer than the 90 s for which the API server keeps an idle connection, so that it closes first.
const IDLE: Duration = Duration::from_secs(120);
const DRAIN: Duration = Duration::from_secs(15);

/// Serves until `stop`, then lets the requests in flight finish.
pub async fn serve(listener: TcpListener, tls: TlsAcceptor, routes: Routes, stop: impl Future<Output = ()>) {
    let routes = Arc::new(routes);
    let open = GracefulShutdown::new();
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut stop = pin!(stop);
    loop {
        let next = async { (slots.clone().acquire_owned().await, podfate_service::accept(&listener).await) };
        let (slot, stream) = tokio::select! {
            next = next => next,
            () = &mut stop => break,
        };
        let connection = connection(stream, tls.clone(), routes.clone(), open.watcher());
        tokio::spawn(async move {
            if let Err(error) = connection.await {
                tracing::debug!(%error, "a connection failed");
            }
            drop(slot);
        });
    }
    drop(listener);
    if timeout(DRAIN, open.shutdown()).await.is_err() {
        tracing::warn!("closing connections that did not finish in time");
    }
}

async fn connection(
    stream: TcpStream,
    tls: TlsAcceptor,
    routes: Arc<Routes>,
    drain: Watcher,
) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let stream = timeout(HANDSHAKE, tls.accept(stream)).await??;
    // Left to guess the protocol, the builder would wait for a silent client for ever.
    let mut http = match stream.get_ref().1.alpn_protocol() {
        Some(b"h2") => Builder::new(TokioExecutor::new()).http2_only(),
        _ => Builder::new(TokioExecutor::new()).http1_only(),
    };
    http.http1().timer(TokioTimer::new()).header_read_timeout(IDLE);
    http.http2().timer(TokioTimer::new()).keep_alive_interval(IDLE).max_concurrent_streams(MAX_STREAMS);
    let service = service_fn(move |request| {
        let routes = routes.clone();
        async move { Ok::<_, Infallible>(routes.respond(request).await) }
    });
    drain.watch(http.serve_connection(TokioIo::new(stream), service)).await
}
