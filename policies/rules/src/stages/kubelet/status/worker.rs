//! The pod worker: which syncs the kubelet makes between the last status and the one that it settles on.

use super::cri::{SandboxState, State};
use super::eviction::{self, Eviction};
use super::generate::{ended, generate};
use super::inputs::SyncInputs;
use super::phase::PhaseDecision;
use super::view::{ContainerView, FAILED, StatusView};
use super::{history, manager};
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;

/// A status settles in three syncs. This only bounds the loop.
const MOST_SYNCS: usize = 8;

/// The kubelet's and the API's status, and what happened on the way there.
#[derive(Clone)]
pub(super) struct Worker {
    pub api: v1::PodStatus,
    pub cached: v1::PodStatus,
    /// Why the cached phase is what it is.
    pub decision: PhaseDecision,
    pub eviction: Option<Eviction>,
    /// The field of the container for which the status manager dropped the last update, and its name.
    pub refused: Option<(FieldPath, String)>,
}

pub(super) fn settle(inputs: &SyncInputs) -> Worker {
    let api = inputs.pod.status.clone();
    let cached = inputs.runtime.cached.clone().unwrap_or_else(|| api.clone());
    let mut worker = Worker { api, cached, decision: PhaseDecision::default(), eviction: None, refused: None };
    let is_idle = !worker.cached.containers().any(ContainerView::is_running);
    match ended(&worker.cached) {
        // The kubelet no longer looks at the runtime, and undoes what others write.
        Some(decision) if is_idle && (worker.api.is_terminal() || worker.cached.start_time.is_some()) => {
            worker.api = manager::merge(inputs, &worker.api, &worker.cached, false);
            worker.decision = decision;
        }
        _ => {
            worker.catch_up(inputs);
            worker.run(inputs);
        }
    }
    worker
}

impl Worker {
    /// Replays the syncs that the runtime shows and the last status does not.
    fn catch_up(&mut self, inputs: &SyncInputs) {
        // The pod's start time, which its deadline counts from, lies before its first sandbox.
        let began = inputs.runtime.sandboxes.last().map(|oldest| oldest.created_at.second());
        for runtime in &history::since(inputs, &self.cached) {
            let began = began.filter(|second| self.cached.start_time.is_none() && (1..inputs.now).contains(second));
            let mut replay = self.clone();
            replay.sync(&SyncInputs { runtime, now: began.unwrap_or(inputs.now), ..*inputs }, &self.api, false, None);
            // A sync that ends the pod makes nothing, so it cannot be one of them.
            if !replay.cached.is_terminal() {
                *self = replay;
            }
        }
    }

    fn run(&mut self, inputs: &SyncInputs) {
        let has_ended = self.api.is_terminal() || self.cached.is_terminal();
        let evicted = if has_ended { None } else { eviction::for_storage(inputs) };
        for _ in 0..MOST_SYNCS {
            let (seen, before) = (self.api.clone(), self.cached.clone());
            self.sync(inputs, &seen, false, evicted.as_ref());
            if self.cached.is_terminal() || inputs.is_deleted() {
                self.eviction = eviction::for_deadline(inputs, &before).or(evicted);
                return self.finish(inputs, &seen, &before);
            }
            if self.api == seen || acts_on_runtime(inputs) {
                return;
            }
        }
    }

    /// The syncs of a pod that is being stopped. They all see the API's status as it was when that began.
    fn finish(&mut self, inputs: &SyncInputs, seen: &v1::PodStatus, before: &v1::PodStatus) {
        // What stopping a container leads to, only the runtime can tell. Stopping an idle sandbox has one result,
        // which is assumed unless the kubelet's own running status pins the question to this very instant.
        let pinned = inputs.runtime.cached.as_ref().is_some_and(|cached| !cached.is_terminal());
        let runtime = inputs.runtime;
        if runtime.has(State::Running) || runtime.has(State::Unknown) || (pinned && runtime.sandbox().is_some()) {
            return;
        }
        let mut stopped = runtime.clone();
        stopped.sandboxes.iter_mut().for_each(|sandbox| sandbox.state = SandboxState::NotReady);
        let inputs = &SyncInputs { runtime: &stopped, ..*inputs };
        let decided = self.decision.clone();
        self.sync(inputs, seen, true, None);
        self.sync(inputs, seen, true, None);
        if self.eviction.is_some() || inputs.is_deleted() || seen.is_terminal() || before.is_terminal() {
            history::keep_last_states(before, &mut self.cached);
        }
        manager::terminate(inputs, seen, &mut self.cached);
        if self.cached.phase.text() == decided.phase {
            self.decision = decided;
        } else if self.cached.phase.text() != self.decision.phase {
            let why = format!("the pod was deleted while {}: {}", self.decision.phase, self.decision.why);
            self.decision = PhaseDecision::new(FAILED, path!(metadata.deletionTimestamp), why);
        }
        self.api = manager::merge(inputs, &self.api, &self.cached, false);
    }

    fn sync(&mut self, inputs: &SyncInputs, seen: &v1::PodStatus, stopped_for_good: bool, evicted: Option<&Eviction>) {
        let (mut new, mut decision) = generate(inputs, seen, &self.cached, stopped_for_good);
        if let Some(eviction) = evicted {
            eviction.apply(&mut new);
            decision = eviction.decision.clone();
        }
        self.decision = decision;
        self.refused = manager::illegal_return(inputs, &self.cached, &new)
            .map(|container| (path!(container.path(), name), container.name.clone()));
        if self.refused.is_none() {
            manager::stamp(inputs, &self.cached, &mut new);
            self.cached = new;
        } else if self.api.is_terminal() {
            // Nothing is sent, so the older cached phase does not replace the one that another component wrote.
            return;
        }
        self.api = manager::merge(inputs, &self.api, &self.cached, true);
    }
}

/// Whether the kubelet starts or stops a container before it syncs again.
fn acts_on_runtime(inputs: &SyncInputs) -> bool {
    let is_due = |container: ContainerRef| match inputs.runtime.newest(&container.name) {
        _ if inputs.runtime.back_off.contains(&container.name) => false,
        Some(instance) if container.is_sidecar() => instance.state != State::Running,
        Some(instance) if container.is_init && instance.exit() == Some(0) => false,
        _ => inputs.wants_started(&container),
    };
    inputs.pod.containers().any(is_due) || inputs.runtime.has(State::Unknown)
}
