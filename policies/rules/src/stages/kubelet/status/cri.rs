//! The CRI's sandbox and container statuses, as proto JSON or as crictl prints them.

use k8s_openapi::jiff::Timestamp;
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value;

use crate::base::ip;
use crate::base::json;
use crate::base::prelude::*;

const NANOSECONDS: i64 = 1_000_000_000;

/// An integer or a time. Proto JSON writes a 64-bit integer as a string, and crictl writes a time as RFC 3339.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Int64(pub i64);

impl Int64 {
    /// The second that this many nanoseconds fall in.
    pub fn second(self) -> i64 {
        self.0.div_euclid(NANOSECONDS)
    }
}

impl<'de> Deserialize<'de> for Int64 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        // crictl prints a time that is not set as the year 1.
        let of_time = |text: &str| Some(text.parse::<Timestamp>().ok()?.as_nanosecond().try_into().unwrap_or(0));
        let of_text = |text: &str| text.parse().ok().or_else(|| of_time(text));
        let read = if value.is_null() { Some(0) } else { value.as_i64().or_else(|| of_text(value.as_str()?)) };
        read.map(Self).ok_or_else(|| D::Error::custom(format!("{value} is neither an integer nor an RFC 3339 time")))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Sandbox {
    pub state: SandboxState,
    pub created_at: Int64,
    pub network: Option<Network>,
    pub labels: Labels,
    linux: Value,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum SandboxState {
    #[default]
    #[serde(rename = "SANDBOX_READY")]
    Ready,
    #[serde(rename = "SANDBOX_NOTREADY")]
    NotReady,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Network {
    pub ip: String,
    additional_ips: Vec<v1::PodIP>,
}

impl Sandbox {
    pub fn is_ready(&self) -> bool {
        self.state == SandboxState::Ready
    }

    /// Whether the sandbox is in the host's network. `None` if the runtime does not say, as on Windows.
    pub fn uses_host_network(&self) -> Option<bool> {
        let options = json::at(&self.linux, "namespaces.options");
        options.is_object().then(|| json::text_at(options, "network") == "NODE")
    }

    /// The sandbox's addresses in the runtime's order. One that does not parse spoils them all.
    pub fn addresses(&self) -> Vec<String> {
        let Some(network) = &self.network else { return Vec::new() };
        let all = [&network.ip].into_iter().chain(network.additional_ips.iter().map(|extra| &extra.ip));
        all.map(|ip| ip::parse(ip).map(|_| ip.clone())).collect::<Option<_>>().unwrap_or_default()
    }
}

/// One run of a container.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Instance {
    pub id: String,
    metadata: Metadata,
    pub state: State,
    pub created_at: Int64,
    pub started_at: Int64,
    pub finished_at: Int64,
    pub exit_code: i32,
    pub image: ImageSpec,
    pub image_ref: String,
    pub reason: String,
    pub message: String,
    pub labels: Labels,
    annotations: Labels,
    pub resources: Resources,
    pub user: Option<User>,
    pub stop_signal: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum State {
    #[default]
    #[serde(rename = "CONTAINER_CREATED")]
    Created,
    #[serde(rename = "CONTAINER_RUNNING")]
    Running,
    #[serde(rename = "CONTAINER_EXITED")]
    Exited,
    #[serde(rename = "CONTAINER_UNKNOWN")]
    Unknown,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Metadata {
    name: String,
    attempt: i32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct ImageSpec {
    pub image: String,
}

/// A node reports the block of its own system.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Resources {
    pub linux: Limits,
    pub windows: Limits,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Limits {
    pub cpu_period: Int64,
    pub cpu_quota: Int64,
    pub cpu_shares: Int64,
    pub cpu_maximum: Int64,
    pub memory_limit_in_bytes: Int64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct User {
    pub linux: Option<LinuxUser>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct LinuxUser {
    pub uid: Int64,
    pub gid: Int64,
    pub supplemental_groups: Vec<Int64>,
}

impl Instance {
    /// The container's name. The kubelet writes the name and the count twice. A hand-written file may give either.
    pub fn name(&self) -> &str {
        self.labels.get("io.kubernetes.container.name").unwrap_or(&self.metadata.name)
    }

    pub fn restart_count(&self) -> i32 {
        let annotation = self.annotations.get("io.kubernetes.container.restartCount");
        annotation.and_then(|count| count.parse().ok()).unwrap_or(self.metadata.attempt)
    }

    pub fn exit(&self) -> Option<i32> {
        (self.state == State::Exited).then_some(self.exit_code)
    }
}
