//! Reads request bodies within a size, a deadline and a budget that all requests share.

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::Body;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout_at};

use crate::failure::Failure;

/// The API server takes objects of up to 3 MiB, and an update carries two.
const MAX_BODY: usize = 8 << 20;
const BUDGET: usize = 32 << 20;
/// Enough of a refused body to hold the review's uid, which the API server writes first.
const HEAD: usize = 1024;

pub struct Bodies {
    budget: Semaphore,
}

pub struct Received<'a> {
    /// After a failure, only the beginning.
    pub bytes: Vec<u8>,
    pub failure: Option<Failure>,
    share: Option<SemaphorePermit<'a>>,
}

impl Bodies {
    pub fn new() -> Self {
        Self { budget: Semaphore::new(BUDGET) }
    }

    /// Reads a refused body to its end as well, because a client that is still writing may miss the answer.
    pub async fn read(&self, mut body: impl Body<Data = Bytes> + Unpin, deadline: Instant) -> Received<'_> {
        let mut received = Received { bytes: Vec::new(), failure: None, share: None };
        loop {
            let failure = match timeout_at(deadline, body.frame()).await {
                Ok(Some(Ok(frame))) => {
                    received.push(&frame.into_data().unwrap_or_default(), &self.budget);
                    continue;
                }
                Ok(None) => None,
                Ok(Some(Err(_))) => Some(Failure::Malformed),
                Err(_) => Some(Failure::Timeout),
            };
            received.failure = received.failure.or(failure);
            return received;
        }
    }
}

impl<'a> Received<'a> {
    fn push(&mut self, data: &[u8], budget: &'a Semaphore) {
        if self.failure.is_some() {
            return;
        }
        self.bytes.extend_from_slice(data);
        if let Err(failure) = self.pay(data.len(), budget) {
            self.failure = Some(failure);
            self.bytes.truncate(HEAD);
            self.bytes.shrink_to_fit();
            self.share = None;
        }
    }

    fn pay(&mut self, length: usize, budget: &'a Semaphore) -> Result<(), Failure> {
        if self.bytes.len() > MAX_BODY {
            return Err(Failure::TooLarge);
        }
        let more = budget.try_acquire_many(length as u32).map_err(|_| Failure::Overloaded)?;
        match &mut self.share {
            Some(share) => share.merge(more),
            None => self.share = Some(more),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use http_body_util::Full;

    use super::*;

    async fn read(bodies: &Bodies, length: usize) -> Received<'_> {
        bodies.read(Full::new(Bytes::from(vec![b' '; length])), Instant::now() + Duration::from_secs(600)).await
    }

    #[tokio::test]
    async fn bodies_share_one_budget_and_give_it_back() {
        let bodies = Bodies::new();
        let mut held = Vec::new();
        for _ in 0..BUDGET / MAX_BODY {
            held.push(read(&bodies, MAX_BODY).await);
        }
        assert!(held.iter().all(|received| received.failure.is_none()));
        let refused = read(&bodies, 2 * HEAD).await;
        assert_eq!((refused.failure, refused.bytes.len()), (Some(Failure::Overloaded), HEAD));
        held.pop();
        assert_eq!(read(&bodies, MAX_BODY).await.failure, None);
    }
}
