//! The objects that pods refer to, and the Inventory of what could be listed.

use podfate_api::{Json, ManifestsGoal, ObjectsNeed, Resource, SnapshotGoal, Supplied};
use serde_json::json;

use super::step::{Step, fatal, get, is_not_found, list, resource};
use super::tag::{Fetch, Note, Purpose, Tag};
use crate::base::InputError;
use crate::base::json::{self, at, text_at};
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, Namespace, PersistentVolume, ResourceQuota};
use crate::cluster::Fetched;
use crate::cluster::nodes::{autoscaler, karpenter};
use crate::cluster::objects::inventory::{self, Entry, Spec};
use crate::cluster::snapshot::write::{Detail, own_kind, reduce};
use crate::model::kinds::KINDS;

/// The namespaces to read, and what for.
pub(super) struct Scope {
    purpose: Purpose,
    /// `None` stands for all. Each has the kinds of the manifests that go there.
    namespaces: BTreeMap<Option<String>, BTreeSet<String>>,
    secret_keys: bool,
}

impl Scope {
    /// Only what belongs to no namespace.
    pub const CLUSTER: Self = Self { purpose: Purpose::Running, namespaces: BTreeMap::new(), secret_keys: false };

    pub fn of_snapshot(SnapshotGoal { namespaces, all_namespaces, secret_keys }: SnapshotGoal) -> Self {
        let namespaces = if all_namespaces { vec![None] } else { namespaces.into_iter().map(Some).collect() };
        let namespaces = namespaces.into_iter().map(|namespace| (namespace, BTreeSet::new())).collect();
        Self { purpose: Purpose::Snapshot, namespaces, secret_keys }
    }

    pub fn of_manifests(ManifestsGoal { namespace, mut kinds }: ManifestsGoal) -> Self {
        let without_namespace = kinds.remove("").unwrap_or_default();
        kinds.entry(namespace).or_default().extend(without_namespace);
        let namespaces = kinds.into_iter().map(|(namespace, kinds)| (Some(namespace), kinds)).collect();
        Self { purpose: Purpose::Manifests, namespaces, secret_keys: false }
    }

    pub fn of_workloads(namespace: Option<String>) -> Self {
        Self { namespaces: [(namespace, BTreeSet::new())].into(), ..Self::CLUSTER }
    }
}

pub(super) fn ask(scope: &Scope, step: &mut Step) {
    let plain =
        |need| Fetch { need, purpose: scope.purpose, is_optional: false, holders: Vec::new(), limited: Vec::new() };
    let kinds = |is_wanted: &dyn Fn(Fetched) -> bool| {
        Vec::from_iter(ContextKind::ALL.iter().filter(|it| is_wanted(it.fetched())))
    };
    let mut fetches =
        Vec::from_iter(kinds(&|it| it == Fetched::Always).iter().map(|kind| plain(list(kind.served(), None))));
    fetches.extend(
        karpenter::RESOURCES.map(|(api_version, kind, plural)| plain(list(resource(api_version, kind, plural), None))),
    );
    let (namespace, name) = autoscaler::STATUS;
    fetches.push(Fetch { is_optional: true, ..plain(get(ConfigMap.served(), Some(namespace), name)) });

    let of_namespaces = kinds(&|it| it == Fetched::WithNamespaces || (it == Fetched::OnRequest && scope.secret_keys));
    for (namespace, applied) in &scope.namespaces {
        fetches.push(plain(ObjectsNeed { name: namespace.clone(), ..list(Namespace.served(), None) }));
        for kind in of_namespaces.iter().filter(|kind| kind.is_namespaced()) {
            let limited = KINDS.iter().filter(|it| **kind == ResourceQuota && applied.contains(it.name));
            let limited = limited.map(|it| resource(it.api_version, it.name, it.resource)).collect();
            fetches.push(Fetch { limited, ..plain(list(kind.served(), namespace.as_deref())) });
        }
    }
    let others = of_namespaces.iter().filter(|kind| !kind.is_namespaced() && ***kind != Namespace);
    for kind in others.filter(|_| !scope.namespaces.is_empty()) {
        let holders = scope.namespaces.keys().flatten().filter(|_| **kind == PersistentVolume).cloned().collect();
        fetches.push(Fetch { holders, ..plain(list(kind.served(), None)) });
    }
    fetches.into_iter().for_each(|fetch| step.ask(fetch.need.clone(), Tag::Referents(fetch.into())));
}

pub(super) fn take(supplied: Supplied, fetch: &Fetch, step: &mut Step) -> Result<(), InputError> {
    let Fetch { need: ObjectsNeed { of: Resource { kind, .. }, namespace, name, .. }, purpose, is_optional, .. } =
        fetch;
    let entry =
        |namespace: Option<&String>| Entry { kind: kind.clone(), namespace: namespace.cloned().unwrap_or_default() };
    if is_not_found(&supplied) {
        // A cluster that does not serve a kind has nothing to say of it, and a release may bring its namespace.
        let required = name.as_ref().filter(|_| *purpose == Purpose::Snapshot && !is_optional);
        return required.map_or(Ok(()), |name| Err(fatal(format!("the cluster has no {kind} {name}"))));
    }
    if supplied.failure.is_some() {
        // Any other run has its own gaps, which also say why.
        let is_noted = *purpose == Purpose::Snapshot && !is_optional;
        step.notes.extend(is_noted.then(|| Note::Unread(entry(namespace.as_ref().or(name.as_ref())))));
        step.lack(&subject(&fetch.need), supplied.failure);
        return Ok(());
    }
    for object in &supplied.objects {
        keep(object, fetch, step).map_err(|error| {
            fatal(format!("cannot read {}: {}: {}", subject(&fetch.need), error.field, error.message))
        })?;
    }
    if supplied.more {
        return Ok(());
    }
    if name.is_none() && ContextKind::named(kind).is_some() {
        let namespaces =
            if fetch.holders.is_empty() { vec![namespace.as_ref()] } else { fetch.holders.iter().map(Some).collect() };
        step.notes.extend(namespaces.into_iter().map(|namespace| Note::Listed(entry(namespace))));
    }
    for workloads in fetch.limited.iter().filter(|_| !supplied.objects.is_empty()) {
        let subject = format!("the {} of {}", workloads.resource, namespace.text());
        step.ask(list(workloads.clone(), namespace.as_deref()), Tag::Existing { subject });
    }
    Ok(())
}

/// Keeps the part of an object that the rules read, without any value of a ConfigMap or a Secret.
fn keep(object: &Json, fetch: &Fetch, step: &mut Step) -> Result<(), InputError> {
    let detail = Detail { keys_only: true, with_usage: fetch.purpose == Purpose::Manifests };
    let reduced = reduce(&json::parse(object.as_str())?, detail, None)?;
    let holder = text_at(&reduced, "spec.claimRef.namespace");
    if !(holder.is_empty() || fetch.holders.is_empty() || fetch.holders.iter().any(|namespace| namespace == holder)) {
        return Ok(());
    }
    let (kind, text) = (text_at(&reduced, "kind"), Json::from(&reduced));
    if kind == autoscaler::KIND {
        // It comes a second time if its namespace is listed.
        step.notes.push(Note::Autoscaler(text));
        return Ok(());
    }
    step.notes
        .extend((kind == Namespace.name() && fetch.purpose == Purpose::Running).then(|| Note::Namespace(text.clone())));
    step.found.objects.push(text);
    Ok(())
}

fn subject(ObjectsNeed { of: Resource { kind, .. }, namespace, name, .. }: &ObjectsNeed) -> String {
    let plural = format!("{kind}{}", if kind.ends_with('s') { "es" } else { "s" });
    match (name, namespace) {
        (Some(name), _) => format!("{kind} {name}"),
        (None, Some(namespace)) => format!("the {plural} of {namespace}"),
        (None, None) => format!("the {plural}"),
    }
}

/// Keeps the outlines of the workloads that a quota counts already.
pub(super) fn take_existing(supplied: Supplied, subject: &str, step: &mut Step) -> Result<(), InputError> {
    for object in &supplied.objects {
        let object = json::parse(object.as_str())?;
        let metadata = json!({"namespace": at(&object, "metadata.namespace"), "name": at(&object, "metadata.name")});
        let outline =
            json!({"apiVersion": at(&object, "apiVersion"), "kind": at(&object, "kind"), "metadata": metadata});
        step.found.objects.push(Json::from(&outline));
    }
    if !is_not_found(&supplied) {
        step.lack(subject, supplied.failure);
    }
    Ok(())
}

/// Adds the autoscaler and the Inventory.
pub(super) fn conclude(notes: &[Note], step: &mut Step) {
    let (mut spec, mut autoscaler) = (Spec::default(), None);
    for note in notes {
        match note {
            Note::Listed(entry) => spec.complete.push(entry.clone()),
            Note::Unread(entry) => spec.unread.push(entry.clone()),
            Note::Autoscaler(object) => autoscaler = autoscaler.or(Some(object)),
            _ => {}
        }
    }
    step.found.objects.extend(autoscaler.cloned());
    if !(spec.complete.is_empty() && spec.unread.is_empty()) {
        step.found.objects.push(inventory(&spec));
    }
}

pub(super) fn inventory(spec: &Spec) -> Json {
    Json::from(&own_kind(inventory::KIND, "cluster", &json::to_value(spec)))
}
