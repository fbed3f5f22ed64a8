//! Puts reviews to the policy, a bounded number at a time.

use std::sync::Arc;
use std::time::Duration;

use podfate_api::{Review, ReviewRequest};
use podfate_host::Error;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout, timeout_at};

use crate::failure::Failure;
use crate::view::View;
use crate::workers::Workers;

const MAX_WAITING: usize = 512;

pub struct Reviewer {
    view: Arc<View>,
    workers: Arc<Workers>,
    queue: Semaphore,
    timeout: Duration,
}

impl Reviewer {
    pub fn new(view: Arc<View>, workers: Arc<Workers>, timeout: Duration) -> Self {
        Self { view, workers, queue: Semaphore::new(MAX_WAITING), timeout }
    }

    /// `deadline` ends the wait for a worker, and the timeout then that for the answer.
    pub async fn review(&self, request: ReviewRequest, deadline: Instant) -> Result<Review, Failure> {
        if !self.view.is_synced() {
            return Err(Failure::NotSynced);
        }
        let (catching_up, mut worker) = {
            let _place = self.queue.try_acquire().map_err(|_| Failure::Overloaded)?;
            let catching_up = !self.view.catch_up(self.timeout / 10).await;
            (catching_up, timeout_at(deadline, self.workers.take()).await.map_err(|_| Failure::Overloaded)?)
        };
        let request = ReviewRequest { stale: self.view.is_stale(), catching_up, ..request };
        // The policy runs on to its own limit, which is CPU time. So a busy machine costs one answer, and no fleet.
        let answer = timeout(self.timeout, spawn_blocking(move || worker.ask(&request)));
        match answer.await.map_err(|_| Failure::Timeout)?.map_err(|_| Failure::Policy)? {
            Ok(review) => Ok(review),
            Err(Error::Timeout(_)) => Err(Failure::Timeout),
            // Not logged: its message may quote the request.
            Err(Error::Input(_)) => Err(Failure::Malformed),
            Err(error) => {
                tracing::error!(%error, "the policy failed");
                Err(Failure::Policy)
            }
        }
    }
}
