//! Asks the API server for its version and feature gates, and files them as a ControlPlane.

use std::collections::BTreeMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures::{AsyncBufReadExt, TryStreamExt};
use kube::Client;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::api::{PATIENCE, is_unavailable};
use super::store::{Entry, Objects, Store};
use crate::metrics::Metrics;

const KIND: &str = "ControlPlane";
const REFRESH: Duration = Duration::from_secs(300);
const RETRY: Duration = Duration::from_secs(15);

pub async fn follow(client: Client, store: Arc<Store>, metrics: Arc<Metrics>) {
    loop {
        let read = timeout(PATIENCE, read(&client)).await.context("timed out").flatten();
        let (objects, pause) = match read {
            Ok(object) => (Objects::from([(String::new(), Entry::Reduced(object.to_string().into()))]), REFRESH),
            // Knowing nothing is safe, since the policy denies nothing on an assumption. Old knowledge is not,
            // and a ControlPlane without its gates would pass their defaults off as facts.
            Err(error) if is_unavailable(&error) => (Objects::new(), REFRESH),
            Err(error) => {
                metrics.error("control-plane");
                tracing::warn!(error = format!("{error:#}"), "cannot read the API server's version and gates");
                (Objects::new(), RETRY)
            }
        };
        store.replace(KIND, objects);
        let _ = timeout(pause, store.reconnected.notified()).await;
    }
}

async fn read(client: &Client) -> Result<Value> {
    let version: Value = client.request(http::Request::get("/version").body(Vec::new())?).await?;
    let version = version["gitVersion"].as_str().context("/version has no gitVersion")?;
    let gates = gates(client).await?;
    ensure!(!gates.is_empty(), "/metrics tells no feature gates");
    Ok(json!({
        "apiVersion": "podfate.dev/v1alpha1",
        "kind": KIND,
        "metadata": {"name": "cluster"},
        "spec": {"version": version, "featureGates": gates},
    }))
}

/// Line by line, because a large cluster's metrics run to tens of megabytes.
async fn gates(client: &Client) -> Result<BTreeMap<String, bool>> {
    let body = client.request_stream(http::Request::get("/metrics").body(Vec::new())?).await?;
    let (mut lines, mut gates) = (pin!(body.lines()), BTreeMap::new());
    while let Some(line) = lines.try_next().await? {
        gates.extend(podfate_service::feature_gate(&line).map(|(name, on)| (name.to_owned(), on)));
    }
    Ok(gates)
}
