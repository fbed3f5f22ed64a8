//! Unary gRPC calls over a Unix socket.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use bytes::{Buf, BufMut, Bytes};
use http::{HeaderMap, Request};
use http_body_util::{BodyExt, Full, Limited};
use hyper::client::conn::http2;
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::Message;
use tokio::net::UnixStream;
use tokio::time::timeout;

pub const NOT_FOUND: u32 = 5;
pub const UNIMPLEMENTED: u32 = 12;

const TIMEOUT: Duration = Duration::from_secs(10);
/// The kubelet's own limit.
const MAX_REPLY: usize = 16 << 20;
/// A compression flag and a length.
const PREFIX: usize = 5;

/// The server's refusal of a call.
#[derive(Debug, thiserror::Error)]
#[error("gRPC status {code}: {message}")]
struct Status {
    code: u32,
    message: String,
}

/// Turns the refusal `code` into `None`.
pub fn unless<T>(code: u32, result: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match result {
        Err(error) if error.downcast_ref::<Status>().is_some_and(|status| status.code == code) => Ok(None),
        other => other.map(Some),
    }
}

pub struct Connection(http2::SendRequest<Full<Bytes>>);

impl Connection {
    pub async fn open(socket: &Path) -> anyhow::Result<Self> {
        let opened = timeout(TIMEOUT, async {
            let stream = TokioIo::new(UnixStream::connect(socket).await?);
            let (sender, driver) = http2::handshake(TokioExecutor::new(), stream).await?;
            tokio::spawn(driver);
            anyhow::Ok(Self(sender))
        });
        opened.await.unwrap_or_else(|late| Err(late.into())).with_context(|| format!("{}", socket.display()))
    }

    /// `method` is `PACKAGE.SERVICE/METHOD`.
    pub async fn call<Reply: Message + Default>(&self, method: &str, request: &impl Message) -> anyhow::Result<Reply> {
        let reply = timeout(TIMEOUT, self.exchange(method, request)).await.unwrap_or_else(|late| Err(late.into()));
        reply.and_then(|reply| Ok(Reply::decode(reply)?)).with_context(|| method.to_owned())
    }

    async fn exchange(&self, method: &str, request: &impl Message) -> anyhow::Result<Bytes> {
        let mut body = vec![0];
        body.put_u32(request.encoded_len() as u32);
        request.encode(&mut body)?;
        let request = Request::post(format!("http://localhost/{method}"))
            .header("content-type", "application/grpc")
            .header("te", "trailers")
            .body(Full::from(body))?;
        let (head, body) = self.0.clone().send_request(request).await?.into_parts();
        ensure!(head.status.is_success(), "HTTP status {}", head.status);
        let body = Limited::new(body, MAX_REPLY).collect().await.map_err(anyhow::Error::from_boxed)?;
        // A refusal may come as headers alone.
        let status = status(body.trailers().unwrap_or(&head.headers)).context("the reply has no gRPC status")?;
        ensure!(status.code == 0, status);
        let mut message = body.to_bytes();
        ensure!(message.len() >= PREFIX && message.get_u8() == 0, "the reply is empty or compressed");
        ensure!(message.get_u32() as usize == message.len(), "the reply is not one whole message");
        Ok(message)
    }
}

fn status(headers: &HeaderMap) -> Option<Status> {
    let text = |name| headers.get(name)?.to_str().ok();
    Some(Status { code: text("grpc-status")?.parse().ok()?, message: text("grpc-message").unwrap_or_default().into() })
}
