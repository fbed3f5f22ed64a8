//! A cluster's workloads and pods.

use podfate_api::{Json, Named, ObjectsNeed, PodsGoal, Supplied, Unread, WorkloadsGoal};
use serde_json::Value;

use super::step::{Step, events, fatal, is_not_found, list, resource};
use super::tag::{Note, Tag};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::engine::Fleet;
use crate::model::kinds::KINDS;

/// Asks for every kind that makes pods. With `is_noted`, the conclusion gets their outlines.
pub(super) fn ask(namespace: Option<&String>, selector: &str, is_noted: bool, step: &mut Step) {
    for kind in KINDS {
        let all = list(resource(kind.api_version, kind.name, kind.resource), namespace.map(String::as_str));
        let need = ObjectsNeed { label_selector: selector.into(), outline_only: true, ..all };
        step.ask(need, Tag::Workloads { resource: kind.resource.into(), is_noted });
    }
}

pub(super) fn ask_with_events(goal: &PodsGoal, step: &mut Step) {
    ask(goal.namespace.as_ref(), &goal.selector, goal.target.is_some(), step);
    ask_events(goal.namespace.as_deref(), step);
}

pub(super) fn ask_events(namespace: Option<&str>, step: &mut Step) {
    step.ask(ObjectsNeed { field_selector: "type=Warning".into(), ..list(events(), namespace) }, Tag::Events);
}

pub(super) fn take(supplied: Supplied, resource: &str, is_noted: bool, step: &mut Step) -> Result<(), InputError> {
    if !is_not_found(&supplied) {
        let unlisted = |failure| Note::Unlisted(Unread { subject: format!("the {resource}"), node: None, failure });
        step.notes.extend(supplied.failure.map(unlisted));
    }
    for outline in supplied.objects.iter().filter(|_| is_noted) {
        let mut outline = json::parse(outline.as_str())?;
        path!(metadata.managedFields).clear_in(&mut outline);
        path!(metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"]).clear_in(&mut outline);
        step.notes.push(Note::Outline(Json::from(&outline)));
    }
    Ok(())
}

pub(super) fn take_events(supplied: Supplied, step: &mut Step) -> Result<(), InputError> {
    step.found.events.extend(supplied.objects);
    step.lack("the events", supplied.failure);
    Ok(())
}

fn outlines(notes: &[Note]) -> Result<Vec<Value>, InputError> {
    notes
        .iter()
        .filter_map(|it| if let Note::Outline(text) = it { Some(json::parse(text.as_str())) } else { None })
        .collect()
}

fn unlisted(notes: &[Note]) -> Vec<Unread> {
    notes
        .iter()
        .filter_map(|it| if let Note::Unlisted(unlisted) = it { Some(unlisted.clone()) } else { None })
        .collect()
}

/// Chooses the objects that stand for all pods.
pub(super) fn select(goal: &WorkloadsGoal, notes: &[Note], step: &mut Step) -> Result<(), InputError> {
    let namespaces = notes
        .iter()
        .filter_map(|it| if let Note::Namespace(text) = it { Some(json::parse(text.as_str())) } else { None });
    step.found.selected = Fleet::new(namespaces, &[], Default::default())?.select(&outlines(notes)?, goal.every_pod)?;
    step.found.unlisted = unlisted(notes);
    Ok(())
}

/// Fails unless the pods could be listed, and the target is among the workloads.
pub(super) fn require_pods(goal: &PodsGoal, notes: &[Note], step: &mut Step) -> Result<(), InputError> {
    let unlisted = unlisted(notes);
    let cause_for = |kind: &str| {
        let subject = format!("the {}", KINDS.iter().find(|it| it.name == kind)?.resource);
        unlisted.iter().find(|it| it.subject == subject).map(|it| it.failure.message.clone())
    };
    if let Some(cause) = cause_for("Pod") {
        return Err(fatal(format!("cannot list the pods: {cause}")));
    }
    let Some(Named { kind, name }) = &goal.target else {
        step.found.unlisted = unlisted;
        return Ok(());
    };
    if !outlines(notes)?.iter().any(|it| text_at(it, "kind") == kind && text_at(it, "metadata.name") == name) {
        return Err(fatal(match cause_for(kind) {
            Some(cause) => format!("cannot read {kind} {name}: {cause}"),
            None => format!("there is no {kind} {name} in the namespace {}", goal.namespace.text()),
        }));
    }
    // One workload that was named and found needs no other kind.
    step.found.unread = unlisted;
    Ok(())
}
