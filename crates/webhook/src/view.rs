//! What a review sees: the newest fleet, and whether it can be trusted.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use podfate_host::Fleet;

#[derive(Debug, Default)]
pub struct View(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    fleet: Option<Fleet>,
    /// Whether the fleet lacks an object that could not be read.
    partial: bool,
    /// When a change that no build has taken up makes the fleet stale.
    waiting_until: Option<Instant>,
    /// The same for the changes in the build under way.
    building_until: Option<Instant>,
    /// By the number of their need.
    watches: BTreeMap<usize, Contact>,
}

#[derive(Debug)]
struct Contact {
    last: Instant,
    lost: bool,
}

impl View {
    /// None until the first sync.
    pub fn fleet(&self) -> Option<Fleet> {
        self.state().fleet.clone()
    }

    pub fn is_stale(&self) -> bool {
        let state = self.state();
        let overdue = earliest(state.waiting_until, state.building_until).is_some_and(|due| due <= Instant::now());
        state.fleet.is_none() || state.partial || overdue || state.watches.values().any(|watch| watch.lost)
    }

    /// Whether a change has been seen that the fleet does not have yet.
    pub fn is_catching_up(&self) -> bool {
        let state = self.state();
        state.waiting_until.or(state.building_until).is_some()
    }

    pub fn age(&self) -> Duration {
        self.state().watches.values().map(|watch| watch.last.elapsed()).max().unwrap_or_default()
    }

    pub fn heard(&self, kind: usize) {
        self.state().watches.insert(kind, Contact { last: Instant::now(), lost: false });
    }

    pub fn lost(&self, kind: usize) {
        self.state().watches.entry(kind).or_insert(Contact { last: Instant::now(), lost: true }).lost = true;
    }

    /// The cluster has changed. The present fleet is trusted for `grace` longer.
    pub fn outdated(&self, grace: Duration) {
        let mut state = self.state();
        state.waiting_until = earliest(state.waiting_until, Some(Instant::now() + grace));
    }

    /// The next fleet will hold every change so far.
    pub fn building(&self) {
        let mut state = self.state();
        state.building_until = earliest(state.waiting_until.take(), state.building_until);
    }

    pub fn publish(&self, fleet: Fleet, complete: bool) {
        let mut state = self.state();
        (state.partial, state.building_until) = (!complete, None);
        let previous = state.fleet.replace(fleet);
        // Freeing a fleet takes time, which reviews should not spend waiting for the lock.
        drop(state);
        drop(previous);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn earliest(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
