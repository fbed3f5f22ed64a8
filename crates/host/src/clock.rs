//! Makes running guests look at their deadline, without waking an idle process.

use crate::Error;
use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;
use wasmtime::Engine;

pub(crate) const TICK: Duration = Duration::from_millis(10);

pub(crate) struct Clock {
    /// One reference is the clock's own, and each running call holds another.
    calls: Arc<()>,
    ticker: Thread,
}

impl Clock {
    pub(crate) fn start(engine: &Engine) -> Result<Self, Error> {
        let calls = Arc::new(());
        let (watched, engine) = (Arc::downgrade(&calls), engine.clone());
        let tick = move || {
            loop {
                match watched.strong_count() {
                    0 => return,
                    1 => thread::park(),
                    _ => {}
                }
                // Sleeping after every wake-up keeps a stream of short calls from waking this thread once each.
                thread::sleep(TICK);
                engine.increment_epoch();
            }
        };
        let ticker = thread::Builder::new().name("podfate-clock".into()).spawn(tick);
        Ok(Self { calls, ticker: ticker.map_err(|error| Error::Engine(error.to_string()))?.thread().clone() })
    }

    /// The clock ticks while the result is alive.
    pub(crate) fn run(&self) -> Arc<()> {
        let call = self.calls.clone();
        self.ticker.unpark();
        call
    }
}

impl Drop for Clock {
    fn drop(&mut self) {
        self.calls = Arc::new(());
        self.ticker.unpark();
    }
}
