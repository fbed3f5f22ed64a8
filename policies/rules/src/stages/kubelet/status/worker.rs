//! The pod worker: which syncs the kubelet makes between the last status and the one that it settles on.

use super::cri::{SandboxState, State};
use super::eviction::{self, Eviction};
use super::generate::{ended, generate};
use super::phase::Ruling;
use super::view::{ContainerView, FAILED, StatusView};
use super::{Moment, history, manager};
use crate::base::prelude::*;
use crate::model::pod::Slot;

/// A status settles in three syncs. This only bounds the loop.
const MOST_SYNCS: usize = 8;

/// The kubelet's and the API's status, and what happened on the way there.
#[derive(Clone)]
pub(super) struct Worker {
    pub api: v1::PodStatus,
    pub cached: v1::PodStatus,
    /// Why the cached phase is what it is.
    pub ruling: Ruling,
    pub eviction: Option<Eviction>,
    /// The field of the container for which the status manager dropped the last update, and its name.
    pub refused: Option<(FieldPath, String)>,
}

pub(super) fn settle(moment: &Moment) -> Worker {
    let api = moment.pod.status.clone();
    let cached = moment.runtime.cached.clone().unwrap_or_else(|| api.clone());
    let mut worker = Worker { api, cached, ruling: Ruling::default(), eviction: None, refused: None };
    let is_idle = !worker.cached.containers().any(ContainerView::is_running);
    match ended(&worker.cached) {
        // The kubelet no longer looks at the runtime, and undoes what others write.
        Some(ruling) if is_idle && (worker.api.is_terminal() || worker.cached.start_time.is_some()) => {
            worker.api = manager::merge(moment, &worker.api, &worker.cached, false);
            worker.ruling = ruling;
        }
        _ => {
            worker.catch_up(moment);
            worker.run(moment);
        }
    }
    worker
}

impl Worker {
    /// The runtime may hold what the kubelet made in syncs that the last status does not show. Replays those.
    fn catch_up(&mut self, moment: &Moment) {
        // The pod's start time, which its deadline counts from, lies before its first sandbox.
        let began = moment.runtime.sandboxes.last().map(|oldest| oldest.created_at.second());
        for runtime in &history::since(moment, &self.cached) {
            let began = began.filter(|second| self.cached.start_time.is_none() && (1..moment.now).contains(second));
            let mut replay = self.clone();
            replay.sync(&Moment { runtime, now: began.unwrap_or(moment.now), ..*moment }, &self.api, false, None);
            // A sync that ends the pod makes nothing, so it cannot be one of them.
            if !replay.cached.is_terminal() {
                *self = replay;
            }
        }
    }

    fn run(&mut self, moment: &Moment) {
        let has_ended = self.api.is_terminal() || self.cached.is_terminal();
        let evicted = if has_ended { None } else { eviction::for_storage(moment) };
        for _ in 0..MOST_SYNCS {
            let (seen, before) = (self.api.clone(), self.cached.clone());
            self.sync(moment, &seen, false, evicted.as_ref());
            if self.cached.is_terminal() || moment.is_deleted() {
                self.eviction = eviction::for_deadline(moment, &before).or(evicted);
                return self.finish(moment, &seen, &before);
            }
            if self.api == seen || acts_on_runtime(moment) {
                return;
            }
        }
    }

    /// The syncs of a pod that is being stopped. They all see the API's status as it was when that began.
    fn finish(&mut self, moment: &Moment, seen: &v1::PodStatus, before: &v1::PodStatus) {
        // What stopping a container leads to, only the runtime can tell. Stopping an idle sandbox has one result,
        // which is assumed unless the kubelet's own running status pins the question to this very instant.
        let pinned = moment.runtime.cached.as_ref().is_some_and(|cached| !cached.is_terminal());
        let runtime = moment.runtime;
        if runtime.has(State::Running) || runtime.has(State::Unknown) || (pinned && runtime.sandbox().is_some()) {
            return;
        }
        let mut stopped = runtime.clone();
        stopped.sandboxes.iter_mut().for_each(|sandbox| sandbox.state = SandboxState::NotReady);
        let moment = &Moment { runtime: &stopped, ..*moment };
        let decided = self.ruling.clone();
        self.sync(moment, seen, true, None);
        self.sync(moment, seen, true, None);
        if self.eviction.is_some() || moment.is_deleted() || seen.is_terminal() || before.is_terminal() {
            history::keep_last_states(before, &mut self.cached);
        }
        manager::terminate(moment, seen, &mut self.cached);
        if self.cached.phase.text() == decided.phase {
            self.ruling = decided;
        } else if self.cached.phase.text() != self.ruling.phase {
            let why = format!("the pod was deleted while {}: {}", self.ruling.phase, self.ruling.why);
            self.ruling = Ruling::new(FAILED, path!(metadata.deletionTimestamp), why);
        }
        self.api = manager::merge(moment, &self.api, &self.cached, false);
    }

    fn sync(&mut self, moment: &Moment, seen: &v1::PodStatus, stopped_for_good: bool, evicted: Option<&Eviction>) {
        let (mut new, mut ruling) = generate(moment, seen, &self.cached, stopped_for_good);
        if let Some(eviction) = evicted {
            eviction.apply(&mut new);
            ruling = eviction.ruling.clone();
        }
        self.ruling = ruling;
        self.refused = manager::illegal_return(moment, &self.cached, &new)
            .map(|slot| (path!(slot.path(), name), slot.name.clone()));
        if self.refused.is_none() {
            manager::stamp(moment, &self.cached, &mut new);
            self.cached = new;
        } else if self.api.is_terminal() {
            // Nothing is sent, so the older cached phase does not replace the one that another component wrote.
            return;
        }
        self.api = manager::merge(moment, &self.api, &self.cached, true);
    }
}

/// Whether the kubelet starts or stops a container before it syncs again.
fn acts_on_runtime(moment: &Moment) -> bool {
    let is_due = |slot: Slot| match moment.runtime.newest(&slot.name) {
        _ if moment.runtime.back_off.contains(&slot.name) => false,
        Some(instance) if slot.is_sidecar() => instance.state != State::Running,
        Some(instance) if slot.is_init && instance.exit() == Some(0) => false,
        _ => moment.wants_started(&slot),
    };
    moment.pod.containers().any(is_due) || moment.runtime.has(State::Unknown)
}
