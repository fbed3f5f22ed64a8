//! One connection to the runtime, from registration to its end.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use bytes::Bytes;
use prost::Message as _;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::UnixStream;
use tokio::time::timeout;

use super::frame::{Channel, Decoder, Message, REQUEST, RESPONSE};
use super::messages::{
    Call, ConfigureRequest, ConfigureResponse, CreateContainerRequest, PodSandbox, RUNTIME_SERVICE,
    RegisterPluginRequest, Request, Response, SynchronizeRequest, SynchronizeResponse,
};
use crate::audit::Auditor;
use crate::metrics::{Failure, Metrics};
use crate::sandbox::{PodRef, Sandbox};

/// The only event subscribed to. An error in reply to the run-sandbox event leaks the sandbox on
/// containerd 2.1, and a few of those keep containerd from starting again.
const CREATE_CONTAINER_EVENT: i32 = 1 << 3;
const PERMISSION_DENIED: i32 = 7;
/// A newer runtime takes this as the cue to fall back on an older method.
const UNIMPLEMENTED: i32 = 12;

/// The runtime's time-out for a call, unless it names another.
const RUNTIME_TIMEOUT: Duration = Duration::from_secs(2);
const SILENCE_WHILE_REGISTERING: Duration = Duration::from_secs(15);

/// Serves the runtime, and returns why the connection ended.
pub async fn serve(stream: UnixStream, auditor: &Arc<Auditor>, metrics: &Metrics) -> anyhow::Error {
    let mut session = Session { stream, auditor, metrics, runtime: String::new(), runtime_timeout: RUNTIME_TIMEOUT };
    let Err(error) = session.run().await;
    error
}

struct Session<'a> {
    stream: UnixStream,
    auditor: &'a Arc<Auditor>,
    metrics: &'a Metrics,
    runtime: String,
    runtime_timeout: Duration,
}

impl Session<'_> {
    async fn run(&mut self) -> anyhow::Result<Infallible> {
        self.register().await?;
        let mut decoder = Decoder::default();
        let mut buffer = vec![0; 16 << 10];
        loop {
            let read = self.stream.read(&mut buffer);
            let length = match self.metrics.nri_connected.get() {
                0 => timeout(SILENCE_WHILE_REGISTERING, read).await.context("the runtime does not answer")??,
                _ => read.await?,
            };
            ensure!(length > 0, "the runtime closed the connection");
            decoder.push(&buffer[..length]);
            while let Some(message) = decoder.next_message().inspect_err(|_| self.metrics.fail(Failure::NriMessage))? {
                self.receive(message).await?;
            }
        }
    }

    async fn register(&mut self) -> anyhow::Result<()> {
        // Plugins are called in the order of their indexes. The last one sees what the others changed.
        let plugin = RegisterPluginRequest { name: "podfate".into(), index: "99".into() };
        let request = Request {
            service: RUNTIME_SERVICE.into(),
            method: "RegisterPlugin".into(),
            payload: plugin.encode_to_vec().into(),
        };
        self.send(Message { channel: Channel::Runtime, stream: 1, kind: REQUEST, body: request.encode_to_vec().into() })
            .await
    }

    async fn send(&mut self, message: Message) -> anyhow::Result<()> {
        let frames = message.encode();
        Ok(timeout(RUNTIME_TIMEOUT, self.stream.write_all(&frames)).await.context("the runtime does not read")??)
    }

    async fn receive(&mut self, message: Message) -> anyhow::Result<()> {
        match (message.channel, message.kind) {
            (Channel::Plugin, REQUEST) => {
                let body = self.answer(message.body).await.encode_to_vec().into();
                self.send(Message { kind: RESPONSE, body, ..message }).await
            }
            (Channel::Runtime, RESPONSE) => match Response::decode(message.body)?.status {
                Some(status) if status.code != 0 => bail!("the runtime refused the plugin: {}", status.message),
                _ => Ok(()),
            },
            _ => {
                self.metrics.fail(Failure::NriMessage);
                Ok(())
            }
        }
    }

    async fn answer(&mut self, body: Bytes) -> Response {
        match Call::decode(body) {
            Ok(Call::Configure(request)) => self.configure(request),
            Ok(Call::Synchronize(request)) => self.synchronize(request),
            Ok(Call::CreateContainer(request)) => self.create_container(request).await,
            Ok(Call::Notice) => Response::success(&()),
            Ok(Call::Unknown) => Response::failure(UNIMPLEMENTED, "podfate does not implement this method".into()),
            // An error would fail whatever the runtime is doing.
            Err(error) => {
                tracing::warn!(%error, "cannot read an NRI call; allowing it");
                self.metrics.fail(Failure::NriMessage);
                Response::success(&())
            }
        }
    }

    fn configure(&mut self, request: ConfigureRequest) -> Response {
        if let Ok(milliseconds @ 1..) = u64::try_from(request.request_timeout_ms) {
            self.runtime_timeout = Duration::from_millis(milliseconds);
        }
        tracing::info!(runtime = request.runtime_name, version = request.runtime_version, "registered over NRI");
        self.runtime = request.runtime_name;
        Response::success(&ConfigureResponse { event_mask: CREATE_CONTAINER_EVENT })
    }

    fn synchronize(&self, request: SynchronizeRequest) -> Response {
        for pod in request.pods {
            self.auditor.audit_later(self.sandbox(pod));
        }
        // The runtime sends events only to a plugin that it has synchronized.
        if !request.more && self.metrics.nri_connected.set(1) == 0 {
            self.metrics.nri_connections.inc();
        }
        Response::success(&SynchronizeResponse { more: request.more })
    }

    async fn create_container(&self, request: CreateContainerRequest) -> Response {
        let started = Instant::now();
        let Some(pod) = request.pod else { return Response::success(&()) };
        let mut sandbox = self.sandbox(pod);
        sandbox.container_namespaces = request.container.and_then(|c| c.linux).unwrap_or_default().namespaces;
        let refusal = self.auditor.admit(sandbox, self.runtime_timeout / 2).await;
        self.metrics.create_container_seconds.observe(started.elapsed().as_secs_f64());
        refusal.map_or_else(|| Response::success(&()), |message| Response::failure(PERMISSION_DENIED, message))
    }

    fn sandbox(&self, pod: PodSandbox) -> Sandbox {
        Sandbox {
            id: pod.id,
            pod: PodRef { namespace: pod.namespace, name: pod.name, uid: pod.uid },
            pid: pod.pid,
            runtime: self.runtime.clone(),
            namespaces: pod.linux.unwrap_or_default().namespaces,
            ..Sandbox::default()
        }
    }
}
