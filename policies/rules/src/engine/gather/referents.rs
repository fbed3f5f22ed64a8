//! The objects that pods refer to, and the Inventory of what could be listed.

use podfate_api::{Json, ManifestsGoal, ObjectsNeed, Resource, SnapshotGoal, Supplied};

use super::policies;
use super::step::{Step, fatal, get, is_not_found, list, resource};
use super::tag::{Fetch, Note, Purpose, Tag};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, Namespace, PersistentVolume};
use crate::cluster::Fetched;
use crate::cluster::nodes::{autoscaler, karpenter};
use crate::cluster::objects::inventory::{self, Entry, Spec};
use crate::cluster::snapshot::write::{Detail, own_kind, reduce};
use crate::model::kinds::{KINDS, Kind};

/// The namespaces to read, and what for.
pub(super) struct Scope {
    purpose: Purpose,
    /// `None` stands for all. Each has the kinds of the manifests that go there.
    namespaces: BTreeMap<Option<String>, BTreeSet<String>>,
    secret_keys: bool,
    /// Whether what runs in the namespaces is read.
    workloads: bool,
}

impl Scope {
    /// Only what belongs to no namespace.
    pub const CLUSTER: Self =
        Self { purpose: Purpose::Running, namespaces: BTreeMap::new(), secret_keys: false, workloads: false };

    pub fn of_snapshot(SnapshotGoal { namespaces, all_namespaces, secret_keys, workloads }: SnapshotGoal) -> Self {
        let namespaces = if all_namespaces { vec![None] } else { namespaces.into_iter().map(Some).collect() };
        let namespaces = namespaces.into_iter().map(|namespace| (namespace, BTreeSet::new())).collect();
        Self { purpose: Purpose::Snapshot, namespaces, secret_keys, workloads }
    }

    pub fn of_manifests(ManifestsGoal { namespace, mut kinds, secret_keys }: ManifestsGoal) -> Self {
        let without_namespace = kinds.remove("").unwrap_or_default();
        kinds.entry(namespace).or_default().extend(without_namespace);
        let namespaces = kinds.into_iter().map(|(namespace, kinds)| (Some(namespace), kinds)).collect();
        Self { purpose: Purpose::Manifests, namespaces, secret_keys, workloads: true }
    }

    pub fn of_workloads(namespace: Option<String>, secret_keys: bool) -> Self {
        Self { namespaces: [(namespace, BTreeSet::new())].into(), secret_keys, ..Self::CLUSTER }
    }
}

pub(super) fn ask(scope: &Scope, step: &mut Step) {
    let plain = |need| Fetch { need, purpose: scope.purpose, is_optional: false, holders: Vec::new() };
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
            fetches.push(plain(list(kind.served(), namespace.as_deref())));
        }
        let is_read = |kind: &&Kind| match kind.name {
            name if applied.contains(name) => name != "DaemonSet",
            // These are nearly always owned, and many.
            "DaemonSet" | "ReplicaSet" | "ReplicationController" => false,
            "CronJob" | "Job" => scope.purpose == Purpose::Snapshot,
            "Pod" => scope.purpose == Purpose::Snapshot || applied.contains("StatefulSet"),
            _ => kind.is_built_in() || scope.purpose == Purpose::Snapshot,
        };
        for kind in KINDS.iter().filter(|_| scope.workloads).filter(is_read) {
            fetches.push(plain(list(resource(kind.api_version, kind.name, kind.resource), namespace.as_deref())));
        }
    }
    if scope.purpose != Purpose::Running {
        fetches.push(plain(list(resource("apps/v1", "DaemonSet", "daemonsets"), None)));
    }
    let others = of_namespaces.iter().filter(|kind| !kind.is_namespaced() && ***kind != Namespace);
    for kind in others.filter(|_| !scope.namespaces.is_empty()) {
        let holders = scope.namespaces.keys().flatten().filter(|_| **kind == PersistentVolume).cloned().collect();
        fetches.push(Fetch { holders, ..plain(list(kind.served(), None)) });
    }
    fetches.into_iter().for_each(|fetch| step.ask(fetch.need.clone(), Tag::Referents(fetch.into())));
    // A pod that exists has passed the policies.
    if scope.purpose != Purpose::Running || !scope.namespaces.is_empty() {
        policies::ask(scope.purpose, scope.namespaces.keys().cloned().collect(), step);
    }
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
    if name.is_none() && (ContextKind::named(kind).is_some() || KINDS.iter().any(|it| it.name == kind)) {
        let namespaces =
            if fetch.holders.is_empty() { vec![namespace.as_ref()] } else { fetch.holders.iter().map(Some).collect() };
        step.notes.extend(namespaces.into_iter().map(|namespace| Note::Listed(entry(namespace))));
    }
    Ok(())
}

/// Keeps the part of an object that the rules read, without any value of a ConfigMap or a Secret.
fn keep(object: &Json, fetch: &Fetch, step: &mut Step) -> Result<(), InputError> {
    let detail = Detail { keys_only: true, with_usage: fetch.purpose == Purpose::Manifests };
    let reduced = reduce(&json::parse(object.as_str())?, detail, None)?;
    let holder = text_at(&reduced, "spec.claimRef.namespace");
    if reduced.is_null()
        || !(holder.is_empty() || fetch.holders.is_empty() || fetch.holders.iter().any(|namespace| namespace == holder))
    {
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
