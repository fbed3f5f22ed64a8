//! The time limit for code that cannot be interrupted: the process ends.

use crate::Error;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);

/// When each thread's call began, and how long it may take.
type Calls = HashMap<ThreadId, (Instant, Duration)>;

#[derive(Clone, Default)]
pub(crate) struct Watchdog(Arc<Mutex<Calls>>);

impl Watchdog {
    /// `end` is told of the first call that overruns.
    pub(crate) fn start(end: impl FnOnce(ThreadId, Error) + Send + 'static) -> Result<Self, Error> {
        let watchdog = Self::default();
        let watched = watchdog.clone();
        let watch = move || {
            let (thread, (_, time)) = loop {
                thread::sleep(TICK);
                let overrun =
                    watched.calls().clone().into_iter().find(|(_, (started, time))| started.elapsed() >= *time);
                if let Some(call) = overrun {
                    break call;
                }
            };
            end(thread, Error::Timeout(time));
        };
        thread::Builder::new()
            .name("podfate-watchdog".into())
            .spawn(watch)
            .map_err(|error| Error::Engine(error.to_string()))?;
        Ok(watchdog)
    }

    pub(crate) fn watch<T>(&self, time: Duration, call: impl FnOnce() -> T) -> T {
        let thread = thread::current().id();
        self.calls().insert(thread, (Instant::now(), time));
        let result = call();
        self.calls().remove(&thread);
        result
    }

    fn calls(&self) -> MutexGuard<'_, Calls> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[test]
fn only_a_call_that_is_still_running_overruns() {
    let (sender, overruns) = std::sync::mpsc::channel();
    let watchdog = Watchdog::start(move |thread, error| sender.send((thread, error)).unwrap()).unwrap();
    watchdog.watch(Duration::from_secs(3600), || ());
    assert!(watchdog.calls().is_empty());
    let (thread, error) = watchdog.watch(TICK, || overruns.recv().unwrap());
    assert!(thread == thread::current().id() && matches!(error, Error::Timeout(TICK)), "{error}");
}
