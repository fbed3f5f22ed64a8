//! Tells a host what to fetch for a goal, and takes in what it found.
//!
//! The component keeps nothing between calls. A need's tag says why it was asked, and the notes hold what a later step
//! must know.

mod images;
mod nodes;
mod pod;
mod policies;
mod referents;
mod step;
mod tag;
#[cfg(test)]
mod tests;
mod watch;
mod workloads;

use podfate_api::{GatherRequest, Gathered, Goal, Json, Supplied};

use self::referents::Scope;
use self::step::Step;
use self::tag::{Note, Tag};
use super::Fleet;
use crate::base::InputError;
use crate::base::prelude::*;

/// Takes one step. `fleet` is asked for only where the goal is images.
pub(crate) fn gather<'a>(
    request: GatherRequest,
    fleet: impl FnOnce() -> Result<&'a Fleet, InputError>,
) -> Result<Gathered, InputError> {
    let mut step = Step::default();
    for (index, supplied) in request.supplied.into_iter().enumerate() {
        take_in(supplied, &mut step).map_err(|error| error.in_item("supplied", index))?;
    }
    let read = |(index, note): (usize, &Json)| note.read().map_err(|_| foreign().in_item("notes", index));
    let notes: Vec<Note> = request.notes.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    match request.goal {
        None => {}
        Some(Goal::Images(goal)) => images::ask(fleet()?, &goal, &mut step),
        Some(goal) if notes.is_empty() => begin(goal, &mut step),
        Some(goal) => go_on(&goal, &notes, &mut step).map_err(|error| error.within("goal"))?,
    }
    step.finish()
}

fn foreign() -> InputError {
    InputError::new(FieldPath::ROOT, "`gather` did not write this")
}

fn begin(goal: Goal, step: &mut Step) {
    step.notes.push(Note::Begun);
    match goal {
        Goal::Nodes(goal) => nodes::ask(!goal.skip_kubelets, true, step),
        Goal::Snapshot(goal) => referents::ask(&Scope::of_snapshot(goal), step),
        Goal::Manifests(goal) => referents::ask(&Scope::of_manifests(goal), step),
        Goal::Workloads(goal) => {
            workloads::ask(goal.namespace.as_ref(), &goal.selector, true, step);
            if goal.with_events {
                workloads::ask_events(goal.namespace.as_deref(), step);
            }
            referents::ask(&Scope::of_workloads(goal.namespace, goal.secret_keys), step);
        }
        Goal::Pods(goal) => workloads::ask_with_events(&goal, step),
        Goal::Pod(goal) => pod::ask(goal, step),
        Goal::Watch(_) => watch::ask(step),
        Goal::Images(_) => {}
    }
}

/// Asks for the kubelets and the params that are left, or else concludes.
fn go_on(goal: &Goal, notes: &[Note], step: &mut Step) -> Result<(), InputError> {
    nodes::ask_remaining_kubelets(notes, step);
    policies::ask_params(notes, step);
    if !step.needs.is_empty() {
        return Ok(());
    }
    referents::conclude(notes, step);
    match goal {
        Goal::Workloads(goal) => workloads::select(goal, notes, step),
        Goal::Pods(goal) => workloads::require_pods(goal, notes, step),
        Goal::Pod(_) => pod::conclude(notes, step),
        _ => Ok(()),
    }
}

fn take_in(supplied: Supplied, step: &mut Step) -> Result<(), InputError> {
    match supplied.tag.read().map_err(|_| foreign())? {
        Tag::ApiServer { is_required } => nodes::take_api_server(supplied, is_required, step),
        Tag::Nodes { ask_kubelets, is_required } => nodes::take_nodes(supplied, ask_kubelets, is_required, step),
        Tag::NodeFacts { ask_kubelets } => nodes::take_facts(supplied, ask_kubelets, step),
        Tag::Kubelet { node, published } => nodes::take_kubelet(supplied, &node, published, step),
        Tag::Referents(fetch) => referents::take(supplied, &fetch, step),
        Tag::Policies(fetch) => policies::take(supplied, &fetch, step),
        Tag::Workloads { resource, is_noted } => workloads::take(supplied, &resource, is_noted, step),
        Tag::Events => workloads::take_events(supplied, step),
        Tag::Pod(part) => pod::take(supplied, part, step),
        Tag::Watched(watched) => watch::take(supplied, &watched, step),
        Tag::WatchedApiServer => watch::take_api_server(supplied, step),
        Tag::Image => {
            step.found.objects.extend(supplied.objects);
            Ok(())
        }
    }
}
