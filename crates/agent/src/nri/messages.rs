//! The fields of ttrpc's and NRI's protobuf messages that the agent uses.
//!
//! Decoding skips what is not declared, so a container's environment, which may hold secrets, is never kept.

use bytes::Bytes;
use prost::{DecodeError, Message};

use crate::sandbox::Namespace;

pub const RUNTIME_SERVICE: &str = "nri.pkg.api.v1alpha1.Runtime";
const PLUGIN_SERVICE: &str = "nri.pkg.api.v1alpha1.Plugin";

/// What the runtime asks of the plugin.
pub enum Call {
    Configure(ConfigureRequest),
    Synchronize(SynchronizeRequest),
    CreateContainer(CreateContainerRequest),
    /// Needs only an empty reply.
    Notice,
    Unknown,
}

impl Call {
    pub fn decode(body: Bytes) -> Result<Self, DecodeError> {
        let request = Request::decode(body)?;
        if request.service != PLUGIN_SERVICE {
            return Ok(Self::Unknown);
        }
        Ok(match request.method.as_str() {
            "Configure" => Self::Configure(Message::decode(request.payload)?),
            "Synchronize" => Self::Synchronize(Message::decode(request.payload)?),
            "CreateContainer" => Self::CreateContainer(Message::decode(request.payload)?),
            "RunPodSandbox" | "StateChange" | "Shutdown" => Self::Notice,
            _ => Self::Unknown,
        })
    }
}

#[derive(Message)]
pub struct Request {
    #[prost(string, tag = "1")]
    pub service: String,
    #[prost(string, tag = "2")]
    pub method: String,
    #[prost(bytes = "bytes", tag = "3")]
    pub payload: Bytes,
}

#[derive(Message)]
pub struct Response {
    #[prost(message, optional, tag = "1")]
    pub status: Option<Status>,
    #[prost(bytes = "bytes", tag = "2")]
    pub payload: Bytes,
}

#[derive(Message)]
pub struct Status {
    /// A gRPC status code.
    #[prost(int32, tag = "1")]
    pub code: i32,
    #[prost(string, tag = "2")]
    pub message: String,
}

impl Response {
    pub fn success(payload: &impl Message) -> Self {
        Self { status: Some(Status::default()), payload: payload.encode_to_vec().into() }
    }

    pub fn failure(code: i32, message: String) -> Self {
        Self { status: Some(Status { code, message }), payload: Bytes::new() }
    }
}

#[derive(Message)]
pub struct RegisterPluginRequest {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(string, tag = "2")]
    pub index: String,
}

#[derive(Message)]
pub struct ConfigureRequest {
    #[prost(string, tag = "2")]
    pub runtime_name: String,
    #[prost(string, tag = "3")]
    pub runtime_version: String,
    /// Zero from containerd 1.7, which does not say.
    #[prost(int64, tag = "5")]
    pub request_timeout_ms: i64,
}

#[derive(Message)]
pub struct ConfigureResponse {
    #[prost(int32, tag = "2")]
    pub event_mask: i32,
}

#[derive(Message)]
pub struct SynchronizeRequest {
    #[prost(message, repeated, tag = "1")]
    pub pods: Vec<PodSandbox>,
    #[prost(bool, tag = "3")]
    pub more: bool,
}

#[derive(Message)]
pub struct SynchronizeResponse {
    #[prost(bool, tag = "2")]
    pub more: bool,
}

#[derive(Message)]
pub struct CreateContainerRequest {
    #[prost(message, optional, tag = "1")]
    pub pod: Option<PodSandbox>,
    #[prost(message, optional, tag = "2")]
    pub container: Option<Container>,
}

#[derive(Message)]
pub struct PodSandbox {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(string, tag = "2")]
    pub name: String,
    #[prost(string, tag = "3")]
    pub uid: String,
    #[prost(string, tag = "4")]
    pub namespace: String,
    #[prost(message, optional, tag = "8")]
    pub linux: Option<LinuxPodSandbox>,
    #[prost(uint32, tag = "9")]
    pub pid: u32,
}

#[derive(Message)]
pub struct LinuxPodSandbox {
    #[prost(message, repeated, tag = "5")]
    pub namespaces: Vec<Namespace>,
}

#[derive(Message)]
pub struct Container {
    #[prost(message, optional, tag = "11")]
    pub linux: Option<LinuxContainer>,
}

#[derive(Message)]
pub struct LinuxContainer {
    #[prost(message, repeated, tag = "1")]
    pub namespaces: Vec<Namespace>,
}
