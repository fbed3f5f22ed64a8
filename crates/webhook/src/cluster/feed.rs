//! One need of the policy, as it is met again and again.

use std::sync::Arc;

use podfate_api::{Json, Supplied, Unread, Wanted};
use podfate_host::Policy;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::block_in_place;

use super::store::{Entry, Store};
use crate::metrics::Metrics;

pub struct Feed {
    /// Its place among the needs, under which the store keeps its objects.
    pub number: usize,
    pub tag: Json,
    pub policy: Policy,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
    /// Takes the needs that an object leads to, such as a policy's params.
    pub further: UnboundedSender<Wanted>,
}

impl Feed {
    /// Hands something to the policy, and gives what is to be stored for it, if anything.
    pub fn supply(&self, supplied: Supplied) -> Option<Entry> {
        let supplied = Supplied { tag: self.tag.clone(), ..supplied };
        let found = match block_in_place(|| podfate_run::supply(&self.policy, supplied)) {
            Ok(found) => found,
            Err(error) => {
                self.metrics.error("object");
                tracing::error!(%error, "the policy failed");
                return Some(Entry::Unreadable);
            }
        };
        found.needs.into_iter().for_each(|wanted| _ = self.further.send(wanted));
        for Unread { subject, failure, .. } in &found.left_out {
            self.metrics.error("object");
            tracing::warn!(object = subject, error = failure.message, "left out an unreadable object");
        }
        if !found.unread.is_empty() {
            return Some(Entry::Unreadable);
        }
        let object = found.nodes.into_iter().chain(found.objects).next()?;
        Some(Entry::Reduced(object, self.store.share(found.node_images)))
    }
}
