//! Asks the API server for its version and feature gates, and again when it may have restarted.

use std::time::Duration;

use podfate_api::{ApiServerNeed, FailureKind, Need, Wanted};
use podfate_live::Client;
use tokio::time::timeout;

use super::feed::Feed;

const REFRESH: Duration = Duration::from_secs(300);
const RETRY: Duration = Duration::from_secs(15);

pub async fn follow(feed: Feed, client: Client) {
    let wanted = Wanted { need: Need::ApiServer(ApiServerNeed {}), tag: feed.tag.clone() };
    while let Some(supplied) = client.supply(&wanted).await {
        let failure =
            supplied.failure.as_ref().or(supplied.program.as_ref().and_then(|it| it.metrics_failure.as_ref()));
        let pause = match failure {
            Some(failure) if failure.kind == FailureKind::Other => {
                feed.metrics.error("control-plane");
                tracing::warn!(error = failure.message, "cannot read the API server's version and gates");
                RETRY
            }
            _ => REFRESH,
        };
        feed.store
            .replace(feed.number, feed.supply(supplied).map(|entry| (Box::default(), entry)).into_iter().collect());
        let _ = timeout(pause, feed.store.reconnected.notified()).await;
    }
}
