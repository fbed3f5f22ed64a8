//! List and watch requests whose objects stay JSON text.
//!
//! kube's own watcher hides bookmarks and reconnections, and so cannot tell a quiet cache from a stale one.

use std::time::Duration;

use anyhow::{Context, Result};
use futures::{AsyncBufReadExt, Stream, StreamExt};
use kube::Client;
use kube::core::Request;
use kube::core::params::{ListParams, WatchParams};
use serde::Deserialize;
use serde_json::value::RawValue;
use tokio::time::timeout;

const PAGE_SIZE: u32 = 250;
/// The API server ends each watch after this long, which proves that the connection lives.
const WATCH_SECONDS: u32 = 30;
/// A longer silence is a dead connection.
pub const PATIENCE: Duration = Duration::from_secs(WATCH_SECONDS as u64 + 15);

#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    api_version: &'static str,
    path: &'static str,
    /// Whether a cluster may lack it, or keep it from us.
    pub optional: bool,
}

pub const WATCHED: [Kind; 3] = [
    Kind { name: "Node", api_version: "v1", path: "/api/v1/nodes", optional: false },
    Kind {
        name: "RuntimeClass",
        api_version: "node.k8s.io/v1",
        path: "/apis/node.k8s.io/v1/runtimeclasses",
        optional: false,
    },
    Kind {
        name: "NodeFacts",
        api_version: "podfate.dev/v1alpha1",
        path: "/apis/podfate.dev/v1alpha1/nodefacts",
        optional: true,
    },
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    pub name: String,
    pub resource_version: String,
    #[serde(rename = "continue")]
    pub next_page: String,
}

#[derive(Deserialize)]
pub struct Page {
    pub metadata: Metadata,
    pub items: Option<Vec<Box<RawValue>>>,
}

#[derive(Deserialize)]
pub struct Event {
    #[serde(rename = "type")]
    pub change: Change,
    pub object: Box<RawValue>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
pub enum Change {
    Added,
    Modified,
    Deleted,
    Bookmark,
    Error,
}

impl Kind {
    /// `token` is empty for the first page.
    pub async fn page(&self, client: &Client, token: &str) -> Result<Page> {
        let mut params = ListParams::default().limit(PAGE_SIZE);
        params.continue_token = (!token.is_empty()).then(|| token.to_owned());
        let request = Request::new(self.path).list(&params)?;
        let text = timeout(PATIENCE, client.request_text(request)).await.context("the list timed out")??;
        Ok(serde_json::from_str(&text)?)
    }

    pub async fn watch(&self, client: &Client, version: &str) -> Result<impl Stream<Item = Result<Event>> + use<>> {
        let request = Request::new(self.path).watch(&WatchParams::default().timeout(WATCH_SECONDS), version)?;
        let body = timeout(PATIENCE, client.request_stream(request)).await.context("the watch timed out")??;
        Ok(body.lines().map(|line| Ok(serde_json::from_str(&line?)?)))
    }

    /// An object's metadata, and its text with the `kind` and `apiVersion` that a list's items go without.
    pub fn open(&self, object: &RawValue) -> Result<(Metadata, String)> {
        #[derive(Deserialize)]
        struct Head {
            kind: Option<String>,
            metadata: Metadata,
        }
        let head: Head = serde_json::from_str(object.get())?;
        let text = match object.get().strip_prefix('{') {
            Some(rest) if head.kind.is_none() => {
                format!(r#"{{"apiVersion":"{}","kind":"{}",{rest}"#, self.api_version, self.name)
            }
            _ => object.get().to_owned(),
        };
        Ok((head.metadata, text))
    }
}

/// Whether the API server answered that the resource does not exist, or is not for us to read.
pub fn is_unavailable(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(kube::Error::Api(status)) if matches!(status.code, 403 | 404))
}
