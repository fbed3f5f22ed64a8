//! Puts reviews to the policy, a bounded number at a time.

use std::sync::Arc;

use podfate_host::Error;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use crate::args::Mode;
use crate::cluster::View;
use crate::failure::Failure;
use crate::wire::Answer;

const MAX_WAITING: usize = 512;

#[derive(Clone, Copy)]
pub enum Job {
    Validate(Mode),
    Mutate { preserve_status: bool },
}

impl Job {
    /// Members of the `review` operation's request.
    fn settings(self) -> &'static str {
        match self {
            Self::Validate(Mode::Warn) => r#""mode":"warn""#,
            Self::Validate(Mode::Deny) => r#""mode":"deny""#,
            Self::Mutate { preserve_status: false } => r#""phase":"mutating""#,
            Self::Mutate { preserve_status: true } => r#""phase":"mutating","preserveStatus":true"#,
        }
    }
}

pub struct Reviewer {
    view: Arc<View>,
    workers: Arc<Semaphore>,
    queue: Semaphore,
}

impl Reviewer {
    pub fn new(view: Arc<View>, workers: usize) -> Self {
        Self { view, workers: Arc::new(Semaphore::new(workers)), queue: Semaphore::new(MAX_WAITING) }
    }

    /// `request` is one JSON value. `deadline` ends the wait for a worker; the policy's own limit ends its run.
    pub async fn review(&self, job: Job, request: &str, deadline: Instant) -> Result<Answer, Failure> {
        let worker = {
            let _place = self.queue.try_acquire().map_err(|_| Failure::Overloaded)?;
            timeout_at(deadline, self.workers.clone().acquire_owned()).await.map_err(|_| Failure::Overloaded)?
        };
        let catching_up = self.view.is_catching_up();
        let fleet = self.view.fleet().ok_or(Failure::NotSynced)?;
        let question = format!(
            r#"{{{},"stale":{},"catchingUp":{catching_up},"request":{request}}}"#,
            job.settings(),
            self.view.is_stale()
        );
        // The worker stays taken while the policy runs, even if the client hangs up.
        let answer = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            fleet.call_text("review", &question)
        });
        match answer.await.map_err(|_| Failure::Policy)? {
            Ok(text) => serde_json::from_str(&text).map_err(|_| Failure::Policy),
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
