//! A client of the Container Runtime Interface that changes no pod, container or image.

mod grpc;
mod messages;

use std::path::Path;

use anyhow::Context;
use prost::Message;
use serde::Deserialize;

use self::grpc::{Connection, NOT_FOUND, UNIMPLEMENTED, unless};
use self::messages::{
    Image, ListImagesResponse, ListPodSandboxResponse, PodSandboxStatusRequest, PodSandboxStatusResponse,
    PortForwardRequest, PortForwardResponse, RuntimeConfigResponse, SANDBOX_READY, StatusRequest, StatusResponse,
    VersionResponse,
};
use crate::sandbox::{Namespace, PodRef, Sandbox};

/// Newest first. The version is a part of every method's path.
const API_VERSIONS: [&str; 2] = ["v1", "v1alpha2"];

/// The socket answers gRPC, but no version of CRI that the agent knows.
#[derive(Debug, thiserror::Error)]
#[error("the runtime serves neither runtime.v1 nor runtime.v1alpha2")]
pub struct NoCri;

pub struct Cri {
    connection: Connection,
    /// The newest that the runtime serves.
    pub api_version: &'static str,
    pub runtime: VersionResponse,
}

/// What containerd and CRI-O both put under `info` in a verbose sandbox status.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SandboxInfo {
    pid: u32,
    runtime_spec: Option<OciSpec>,
}

#[derive(Deserialize)]
struct OciSpec {
    linux: Option<OciLinux>,
}

#[derive(Deserialize)]
struct OciLinux {
    namespaces: Option<Vec<Namespace>>,
}

impl Cri {
    pub async fn connect(socket: &Path) -> anyhow::Result<Self> {
        let connection = Connection::open(socket).await?;
        for api_version in API_VERSIONS {
            let method = format!("runtime.{api_version}.RuntimeService/Version");
            if let Some(runtime) = unless(UNIMPLEMENTED, connection.call(&method, &()).await)? {
                return Ok(Self { connection, api_version, runtime });
            }
        }
        Err(NoCri.into())
    }

    pub async fn status(&self) -> anyhow::Result<StatusResponse> {
        self.call("RuntimeService/Status", &StatusRequest { verbose: true }).await
    }

    /// `None` from a runtime that leaves the choice to the kubelet.
    pub async fn cgroup_driver(&self) -> anyhow::Result<Option<&'static str>> {
        let config: Option<RuntimeConfigResponse> =
            unless(UNIMPLEMENTED, self.call("RuntimeService/RuntimeConfig", &()).await)?;
        Ok(config.and_then(|config| match config.linux?.cgroup_driver {
            0 => Some("systemd"),
            1 => Some("cgroupfs"),
            _ => None,
        }))
    }

    pub async fn images(&self) -> anyhow::Result<Vec<Image>> {
        Ok(self.call::<ListImagesResponse>("ImageService/ListImages", &()).await?.images)
    }

    /// The ID and the pod of each.
    pub async fn running_sandboxes(&self) -> anyhow::Result<Vec<(String, PodRef)>> {
        let list: ListPodSandboxResponse = self.call("RuntimeService/ListPodSandbox", &()).await?;
        let running = list.items.into_iter().filter(|item| item.state == SANDBOX_READY).map(|item| {
            let pod = item.metadata;
            (item.id, PodRef { namespace: pod.namespace, name: pod.name, uid: pod.uid })
        });
        Ok(running.collect())
    }

    /// `None` if the sandbox has gone.
    pub async fn sandbox(&self, id: &str, pod: PodRef) -> anyhow::Result<Option<Sandbox>> {
        let request = PodSandboxStatusRequest { pod_sandbox_id: id.to_owned(), verbose: true };
        let reply = self.call::<PodSandboxStatusResponse>("RuntimeService/PodSandboxStatus", &request).await;
        let Some(reply) = unless(NOT_FOUND, reply)? else { return Ok(None) };
        let info = reply.info.get("info").map(|text| serde_json::from_str::<SandboxInfo>(text)).transpose();
        let info = info.context("cannot read the verbose status")?.unwrap_or_default();
        let asked = reply.status.linux.namespaces.options.userns_options;
        Ok(Some(Sandbox {
            id: id.to_owned(),
            pod,
            pid: info.pid,
            runtime: self.runtime.runtime_name.clone(),
            namespaces: info.runtime_spec.and_then(|spec| spec.linux?.namespaces).unwrap_or_default(),
            requested_id_maps: (!asked.uids.is_empty()).then(|| asked.into()),
            ..Sandbox::default()
        }))
    }

    /// A URL on the streaming server. Its token is never used, and lapses after a minute.
    pub async fn streaming_url(&self, sandbox_id: &str) -> anyhow::Result<String> {
        let request = PortForwardRequest { pod_sandbox_id: sandbox_id.to_owned() };
        Ok(self.call::<PortForwardResponse>("RuntimeService/PortForward", &request).await?.url)
    }

    async fn call<Reply: Message + Default>(&self, method: &str, request: &impl Message) -> anyhow::Result<Reply> {
        self.connection.call(&format!("runtime.{}.{method}", self.api_version), request).await
    }
}
