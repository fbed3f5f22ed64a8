//! Admission policies, their bindings and params, and the webhooks beside them.
//!
//! One kind leads to the next: an engine's webhook to its policies, a template to its constraints, and a policy to its
//! params. So a cluster is asked only for what it has.

use podfate_api::{FailureKind, Json, ObjectsNeed, Resource, Supplied};
use serde_json::Value;

use super::step::{Step, fatal, get, is_not_found, list, resource};
use super::tag::{Note, PolicyFetch, PolicyRole, Purpose, Tag};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::base::selector::LabelSelector;
use crate::cluster::ContextKind;
use crate::cluster::objects::inventory::Entry;
use crate::cluster::policies::given::{API_SERVER, CONSTRAINTS, GATEKEEPER_CONFIG, KYVERNO, TEMPLATES};
use crate::cluster::policies::spec::{ParamKind, ParamRef, Spec};
use crate::cluster::snapshot::policies::as_param;
use crate::cluster::snapshot::write::{Detail, reduce};
use crate::model::kinds::{KINDS, group_and_kind, group_of};

/// Kinds to list: their group, the versions to try in turn, and their names.
type Listing = (&'static str, &'static str, &'static str);

const OF_THE_SERVER: &[Listing] = &[
    (API_SERVER, "v1", "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"),
    (API_SERVER, "v1 v1beta1 v1alpha1", "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"),
    (API_SERVER, "v1", "MutatingWebhookConfiguration ValidatingWebhookConfiguration"),
];

/// Each engine's kinds, by the name of its ValidatingWebhookConfiguration.
const OF_ENGINES: &[(&str, Listing)] = &[
    (
        "kyverno-resource-validating-webhook-cfg",
        (
            KYVERNO,
            "v1 v1beta1 v1alpha1",
            "MutatingPolicy NamespacedMutatingPolicy NamespacedValidatingPolicy PolicyException ValidatingPolicy",
        ),
    ),
    ("gatekeeper-validating-webhook-configuration", (TEMPLATES, "v1", "ConstraintTemplate")),
    ("gatekeeper-validating-webhook-configuration", (GATEKEEPER_CONFIG, "v1alpha1", "Config")),
];

const OF_OPENSHIFT: Listing = ("security.openshift.io", "v1", "SecurityContextConstraints");

/// Begins to read the policies. `namespaces` are those whose params count, where `None` stands for all.
pub(super) fn ask(purpose: Purpose, namespaces: Vec<Option<String>>, step: &mut Step) {
    OF_THE_SERVER.iter().for_each(|listing| ask_kinds(listing, PolicyRole::Policies, purpose, step));
    if purpose != Purpose::Watch {
        ask_kinds(&OF_OPENSHIFT, PolicyRole::Hint, purpose, step);
        step.notes.push(Note::ParamsWanted(purpose, namespaces));
    }
}

fn ask_kinds((group, versions, kinds): &Listing, role: PolicyRole, purpose: Purpose, step: &mut Step) {
    let (version, older) = versions.split_once(' ').unwrap_or((versions, ""));
    for kind in kinds.split(' ') {
        let need = list(named(&format!("{group}/{version}"), kind), None);
        ask_for(PolicyFetch { need, older_versions: older.into(), role, purpose }, step);
    }
}

fn ask_for(fetch: PolicyFetch, step: &mut Step) {
    step.ask(fetch.need.clone(), Tag::Policies(fetch.into()));
}

/// A kind with its usual plural. A kind that has another is not found, which leaves its policies undecided.
fn named(api_version: &str, kind: &str) -> Resource {
    let lower = kind.to_lowercase();
    let plural = match lower.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        _ if group_of(api_version) == CONSTRAINTS || lower.ends_with("constraints") => lower,
        Some(stem) => format!("{stem}ies"),
        None if lower.ends_with(['s', 'x']) => lower + "es",
        None => lower + "s",
    };
    resource(api_version, kind, &plural)
}

pub(super) fn take(supplied: Supplied, fetch: &PolicyFetch, step: &mut Step) -> Result<(), InputError> {
    let PolicyFetch { need: ObjectsNeed { of, .. }, role, purpose, .. } = fetch;
    if is_not_found(&supplied) {
        let (version, older) = fetch.older_versions.split_once(' ').unwrap_or((&fetch.older_versions, ""));
        if !version.is_empty() {
            let need = list(named(&format!("{}/{version}", group_of(&of.api_version)), &of.kind), None);
            ask_for(PolicyFetch { need, older_versions: older.into(), ..*fetch }, step);
        }
        return Ok(());
    }
    if let Some(failure) = supplied.failure {
        // A webhook does without what it may not read, since it only warns of policies.
        if *role != PolicyRole::Hint && (*purpose != Purpose::Watch || failure.kind == FailureKind::Other) {
            let entry = Entry { kind: of.kind.clone(), namespace: String::new() };
            step.notes.extend((*purpose == Purpose::Snapshot).then_some(Note::Unread(entry)));
            step.lack(&format!("the {}", of.resource), Some(failure));
        }
        return Ok(());
    }
    for object in &supplied.objects {
        let object = json::parse(object.as_str())?;
        let kept = if *role == PolicyRole::Params {
            Ok(as_param(&object))
        } else {
            follow(&object, *purpose, step);
            reduce(&object, Detail::default(), None)
        };
        let name = text_at(&object, "metadata.name");
        let kept =
            kept.map_err(|error| fatal(format!("cannot read {} {name}: {}: {}", of.kind, error.field, error.message)))?;
        step.found.objects.extend(Some(&kept).filter(|it| !it.is_null()).map(Json::from));
    }
    Ok(())
}

/// Asks for what one object leads to, or notes it until every policy and binding is in.
fn follow(object: &Value, purpose: Purpose, step: &mut Step) {
    let ((group, kind), name) = (group_and_kind(object), text_at(object, "metadata.name"));
    let plain = |need, role| PolicyFetch { need, older_versions: String::new(), role, purpose };
    if kind == "ValidatingWebhookConfiguration" {
        let engines = OF_ENGINES.iter().filter(|(configuration, _)| *configuration == name);
        return engines.for_each(|(_, listing)| ask_kinds(listing, PolicyRole::Policies, purpose, step));
    }
    if group == TEMPLATES {
        let constraints = named(&format!("{CONSTRAINTS}/v1beta1"), text_at(object, "spec.crd.spec.names.kind"));
        return ask_for(plain(list(constraints, None), PolicyRole::Policies), step);
    }
    let Some(spec) = json::read_field::<Spec>(object, path!(spec)).ok().filter(|_| group == API_SERVER) else { return };
    match (params_of(&spec), &spec.param_ref) {
        (Some(params), _) if purpose == Purpose::Watch => {
            ask_for(plain(list(named(&params.api_version, &params.kind), None), PolicyRole::Params), step);
        }
        (Some(params), _) => step.notes.push(Note::ParamKind(format!("{kind}Binding {name}"), params.clone())),
        (_, Some(reference)) => {
            step.notes.push(Note::ParamRef(format!("{kind} {}", spec.policy_name), reference.clone()))
        }
        (None, None) => {}
    }
}

/// The kind of params to read for a policy: none unless it is for pods or workloads, and never Secrets.
fn params_of(policy: &Spec) -> Option<&ParamKind> {
    let is_for_workloads = policy.match_constraints.resource_rules.iter().any(|rule| {
        let covers =
            |operation| KINDS.iter().any(|kind| rule.covers(operation, group_of(kind.api_version), kind.resource));
        covers("CREATE") || covers("UPDATE")
    });
    // Constraints come with their template.
    let is_read =
        |kind: &&ParamKind| !kind.kind.to_lowercase().contains("secret") && group_of(&kind.api_version) != CONSTRAINTS;
    policy.param_kind.as_ref().filter(|_| is_for_workloads).filter(is_read)
}

/// Asks, once, for the params that the bindings name.
pub(super) fn ask_params(notes: &[Note], step: &mut Step) {
    let wanted = notes
        .iter()
        .find_map(|it| if let Note::ParamsWanted(purpose, all) = it { Some((*purpose, all)) } else { None });
    let Some((purpose, namespaces)) = wanted.filter(|_| !notes.iter().any(|it| matches!(it, Note::ParamsAsked))) else {
        return;
    };
    let kinds = BTreeMap::from_iter(
        notes.iter().filter_map(|it| if let Note::ParamKind(bound, kind) = it { Some((bound, kind)) } else { None }),
    );
    let mut needs = Vec::new();
    for note in notes {
        let Note::ParamRef(bound, reference) = note else { continue };
        for need in kinds.get(bound).into_iter().flat_map(|kind| needs_of(kind, reference, namespaces)) {
            if !needs.contains(&need) {
                needs.push(need);
            }
        }
    }
    step.notes.push(Note::ParamsAsked);
    for need in needs {
        ask_for(PolicyFetch { need, older_versions: String::new(), role: PolicyRole::Params, purpose }, step);
    }
}

/// A param without a namespace is looked up in the request's. A list of all namespaces serves for either scope.
fn needs_of(kind: &ParamKind, reference: &ParamRef, namespaces: &[Option<String>]) -> Vec<ObjectsNeed> {
    let of = named(&kind.api_version, &kind.kind);
    let is_namespaced = ContextKind::named(&kind.kind).is_some_and(|it| it.is_namespaced() && it.served() == of);
    let places = match reference.namespace.as_str() {
        "" if is_namespaced => namespaces.iter().map(Option::as_deref).collect(),
        "" => vec![None],
        namespace => vec![Some(namespace)],
    };
    let need = |namespace: Option<&str>| match (reference.name.as_str(), namespace) {
        ("", _) => ObjectsNeed { label_selector: spelt(&reference.selector), ..list(of.clone(), namespace) },
        (name, None) => ObjectsNeed { field_selector: format!("metadata.name={name}"), ..list(of.clone(), None) },
        (name, _) => get(of.clone(), namespace, name),
    };
    places.into_iter().map(need).collect()
}

/// A selector as a query has it, such as `team=shop,tier in (db,web)`.
fn spelt(wanted: &LabelSelector) -> String {
    let labels = wanted.match_labels.entries().map(|(key, value)| format!("{key}={value}"));
    let terms = wanted.match_expressions.items().iter().map(|term| match term.operator.as_str() {
        "Exists" => term.key.clone(),
        "DoesNotExist" => format!("!{}", term.key),
        operator => format!("{} {} ({})", term.key, operator.to_lowercase(), term.values.items().join(",")),
    });
    Vec::from_iter(labels.chain(terms)).join(",")
}
