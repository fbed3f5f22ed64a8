//! Puts reviews to the policy, a bounded number at a time.

use std::sync::Arc;

use podfate_api::{Review, ReviewRequest};
use podfate_host::Error;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use crate::failure::Failure;
use crate::view::View;

const MAX_WAITING: usize = 512;

pub struct Reviewer {
    view: Arc<View>,
    workers: Arc<Semaphore>,
    queue: Semaphore,
}

impl Reviewer {
    pub fn new(view: Arc<View>, workers: usize) -> Self {
        Self { view, workers: Arc::new(Semaphore::new(workers)), queue: Semaphore::new(MAX_WAITING) }
    }

    /// `deadline` ends the wait for a worker; the policy's own limit ends its run.
    pub async fn review(&self, request: ReviewRequest, deadline: Instant) -> Result<Review, Failure> {
        let worker = {
            let _place = self.queue.try_acquire().map_err(|_| Failure::Overloaded)?;
            timeout_at(deadline, self.workers.clone().acquire_owned()).await.map_err(|_| Failure::Overloaded)?
        };
        let catching_up = self.view.is_catching_up();
        let fleet = self.view.fleet().ok_or(Failure::NotSynced)?;
        let request = ReviewRequest { stale: self.view.is_stale(), catching_up, ..request };
        // The worker stays taken while the policy runs, even if the client hangs up.
        let answer = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            fleet.ask(&request)
        });
        match answer.await.map_err(|_| Failure::Policy)? {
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
