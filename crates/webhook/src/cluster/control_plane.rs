//! Asks the API server for its version and feature gates, and files them as a ControlPlane.

use std::sync::Arc;
use std::time::Duration;

use podfate_live::{Client, Failure};
use serde_json::Value;
use tokio::time::timeout;

use super::store::{Entry, Objects, Store};
use crate::metrics::Metrics;

const KIND: &str = "ControlPlane";
const REFRESH: Duration = Duration::from_secs(300);
const RETRY: Duration = Duration::from_secs(15);

pub async fn follow(client: Client, store: Arc<Store>, metrics: Arc<Metrics>) {
    loop {
        let (objects, pause) = match read(&client).await {
            Ok(object) => {
                (Objects::from([(String::new(), Entry::Reduced(object.to_string().into(), Box::default()))]), REFRESH)
            }
            // Knowing nothing is safe, since the policy denies nothing on an assumption. Old knowledge is not,
            // and a ControlPlane without its gates would pass their defaults off as facts.
            Err(error) if error.is_unavailable() => (Objects::new(), REFRESH),
            Err(error) => {
                metrics.error("control-plane");
                tracing::warn!(%error, "cannot read the API server's version and gates");
                (Objects::new(), RETRY)
            }
        };
        store.replace(KIND, objects);
        let _ = timeout(pause, store.reconnected.notified()).await;
    }
}

async fn read(client: &Client) -> Result<Value, Failure> {
    let version = client.version().await?;
    Ok(podfate_live::control_plane(&version, Some(client.metrics().await?.feature_gates)))
}
