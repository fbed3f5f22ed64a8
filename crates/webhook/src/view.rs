//! How far the workers' fleets lag the cluster, and so whether they can be trusted.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use tokio::sync::watch::Sender;
use tokio::time::timeout;

/// How long the fleets may lag a change, or go without a watch, before they count as stale.
pub const GRACE: Duration = Duration::from_secs(5);
/// A sound watch is heard of more often, so one that was silent for this long has been broken for a while.
const LONGEST_SILENCE: Duration = Duration::from_secs(40);

#[derive(Debug, Default)]
pub struct View(Sender<State>);

#[derive(Debug, Default)]
struct State {
    is_synced: bool,
    /// Whether the fleets lack an object that could not be read.
    partial: bool,
    /// How many changes have been seen, how many of those are being applied, and how many all fleets have.
    seen: u64,
    taken: u64,
    applied: u64,
    /// When a change that is not yet taken makes the fleets stale.
    waiting_until: Option<Instant>,
    /// The same for the changes that are being applied.
    applying_until: Option<Instant>,
    /// By the number of their need.
    watches: BTreeMap<usize, Contact>,
}

#[derive(Debug)]
struct Contact {
    last: Instant,
    /// If the watch is lost, when that makes the fleets stale.
    trusted_until: Option<Instant>,
}

impl View {
    /// Whether the fleets have been loaded once.
    pub fn is_synced(&self) -> bool {
        self.0.borrow().is_synced
    }

    pub fn is_stale(&self) -> bool {
        let state = self.0.borrow();
        let of_watches = state.watches.values().flat_map(|watch| watch.trusted_until);
        let due = of_watches.chain(state.waiting_until).chain(state.applying_until).min();
        !state.is_synced || state.partial || due.is_some_and(|due| due <= Instant::now())
    }

    /// Waits a little for the fleets to have each change so far, and tells whether they now lack nothing.
    pub async fn catch_up(&self, patience: Duration) -> bool {
        let (mut states, seen) = (self.0.subscribe(), self.0.borrow().seen);
        let state = timeout(patience, states.wait_for(|state| state.applied >= seen)).await;
        matches!(state, Ok(Ok(state)) if state.watches.values().all(|watch| watch.trusted_until.is_none()))
    }

    pub fn age(&self) -> Duration {
        self.0.borrow().watches.values().map(|watch| watch.last.elapsed()).max().unwrap_or_default()
    }

    /// A watch has told of a change, and may have more to tell.
    pub fn heard(&self, kind: usize) {
        self.0.send_modify(|state| state.watches.get_mut(&kind).into_iter().for_each(|it| it.last = Instant::now()));
    }

    /// A watch has told all that there is.
    pub fn is_in_step(&self, kind: usize) {
        self.0
            .send_modify(|state| _ = state.watches.insert(kind, Contact { last: Instant::now(), trusted_until: None }));
    }

    pub fn lost(&self, kind: usize) {
        let now = Instant::now();
        self.0.send_modify(|state| {
            let watch = state.watches.entry(kind).or_insert(Contact { last: now, trusted_until: Some(now) });
            watch.trusted_until.get_or_insert(if now - watch.last < LONGEST_SILENCE { now + GRACE } else { now });
        });
    }

    /// The cluster has changed. The present fleets are trusted for `grace` longer, unless a lost watch brings the news.
    pub fn outdated(&self, kind: usize, grace: Duration) {
        self.0.send_modify(|state| {
            let of_watch = state.watches.get(&kind).and_then(|watch| watch.trusted_until);
            state.waiting_until = state.waiting_until.into_iter().chain(of_watch).chain([Instant::now() + grace]).min();
            state.seen += 1;
        });
    }

    /// The fleets are about to get every change so far.
    pub fn applying(&self) {
        self.0.send_modify(|state| {
            state.applying_until = state.waiting_until.take().into_iter().chain(state.applying_until).min();
            state.taken = state.seen;
        });
    }

    /// All fleets have got them. They are `complete` unless an object could not be read.
    pub fn applied(&self, complete: bool) {
        self.0.send_modify(|state| {
            (state.is_synced, state.partial) = (true, !complete);
            (state.applied, state.applying_until) = (state.taken, None);
        });
    }
}
