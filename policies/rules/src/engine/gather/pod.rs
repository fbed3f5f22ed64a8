//! One live pod, and everything in its cluster that bears on it.
//!
//! Secrets are never among that. Not even a Secret's metadata is safe: `kubectl apply` copies the values into it.

use podfate_api::{ApiServerNeed, DiagnoseRequest, Json, Named, Need, ObjectsNeed, PodGoal, Supplied};
use serde_json::Value;

use super::nodes;
use super::referents::{self, Scope};
use super::step::{Step, events, fatal, get, is_not_found, list};
use super::tag::{Note, PodPart, Tag};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, PersistentVolume, PersistentVolumeClaim, RuntimeClass, Service};
use crate::model::pod::Pod;
use crate::model::pod::references::config_maps;

pub(super) fn ask(PodGoal { namespace, name }: PodGoal, step: &mut Step) {
    step.ask(get(ContextKind::Pod.served(), Some(&namespace), &name), Tag::Pod(PodPart::Itself { namespace, name }));
}

pub(super) fn take(supplied: Supplied, part: PodPart, step: &mut Step) -> Result<(), InputError> {
    let is_absent = is_not_found(&supplied);
    let Supplied { objects, failure, .. } = supplied;
    match part {
        PodPart::Itself { namespace, name } => match (objects.into_iter().next(), failure) {
            (Some(pod), _) => take_pod(pod, &namespace, step)?,
            (None, Some(failure)) if !is_absent => {
                return Err(fatal(format!("cannot read the pod {name}: {}", failure.message)));
            }
            (None, _) => return Err(fatal(format!("there is no pod {name} in the namespace {namespace}"))),
        },
        PodPart::Events => {
            step.notes.extend(objects.into_iter().map(Note::PodEvent));
            step.lack("the pod's events", failure);
        }
        PodPart::Node if is_absent => step.notes.push(Note::PodNode(Json::from(&Value::Bool(false)))),
        PodPart::Node => {
            step.notes.extend(objects.iter().cloned().map(Note::PodNode));
            step.found.nodes.extend(objects);
            step.lack("the pod's node", failure);
        }
        PodPart::Plain { subject } => {
            step.found.objects.extend(objects);
            subject.into_iter().for_each(|subject| step.lack(&subject, failure.clone()));
        }
        PodPart::Reference(need) if is_absent => {
            step.found.missing.push(Named { kind: need.of.kind, name: need.name.unwrap_or_default() });
        }
        PodPart::Reference(need) => {
            for claim in objects.iter().filter(|_| need.of.kind == PersistentVolumeClaim.name()) {
                ask_reference(PersistentVolume, "", text_at(&json::parse(claim.as_str())?, "spec.volumeName"), step);
            }
            step.found.objects.extend(objects);
            step.lack(&format!("the pod's {}", need.of.resource), failure);
        }
    }
    Ok(())
}

fn take_pod(text: Json, namespace: &str, step: &mut Step) -> Result<(), InputError> {
    let (pod, _) = Pod::read(&json::parse(text.as_str())?, &FieldPath::ROOT)?;
    step.notes.push(Note::Pod(text));
    let field_selector = format!("involvedObject.kind=Pod,involvedObject.name={}", pod.name());
    step.ask(ObjectsNeed { field_selector, ..list(events(), Some(namespace)) }, Tag::Pod(PodPart::Events));
    match pod.spec.node_name.given() {
        Some(node) => ask_node(node, step),
        // Asking every kubelet would take minutes on a large cluster, for a pod that none of them has seen.
        None => {
            nodes::ask(false, false, step);
            referents::ask(&Scope::CLUSTER, step);
        }
    }
    // Services become environment variables. The API server's own decides nothing, and few people may read it.
    step.ask(list(Service.served(), Some(namespace)), plain(Some("the Services")));
    step.ask(get(Service.served(), Some("default"), "kubernetes"), plain(None));

    let claims = pod.spec.volumes.items().iter().filter_map(|volume| match &volume.persistent_volume_claim {
        Some(claim) => Some((PersistentVolumeClaim, claim.claim_name.clone())),
        None => volume.ephemeral.as_ref().map(|_| (PersistentVolumeClaim, format!("{}-{}", pod.name(), volume.name))),
    });
    let mut named = BTreeSet::from_iter(claims);
    named.extend(config_maps(&pod).into_iter().map(|(name, _)| (ConfigMap, name.into())));
    named.insert((RuntimeClass, pod.spec.runtime_class_name.text().into()));
    named.iter().for_each(|(kind, name)| ask_reference(*kind, namespace, name, step));
    Ok(())
}

fn ask_node(node: &str, step: &mut Step) {
    step.needs.push((Need::ApiServer(ApiServerNeed {}), Tag::ApiServer { is_required: true }));
    let facts = ObjectsNeed { field_selector: format!("metadata.name={node}"), ..list(nodes::node_facts(), None) };
    step.ask(facts, Tag::NodeFacts { ask_kubelets: true });
    step.notes.push(Note::Kubelet(node.into()));
    step.ask(get(nodes::nodes(), None, node), Tag::Pod(PodPart::Node));
    let field_selector = format!("spec.nodeName={node},status.phase!=Succeeded,status.phase!=Failed");
    step.ask(
        ObjectsNeed { field_selector, ..list(ContextKind::Pod.served(), None) },
        plain(Some("the node's other pods")),
    );
}

fn plain(subject: Option<&str>) -> Tag {
    Tag::Pod(PodPart::Plain { subject: subject.map(String::from) })
}

fn ask_reference(kind: ContextKind, namespace: &str, name: &str, step: &mut Step) {
    if !name.is_empty() {
        let need = get(kind.served(), kind.is_namespaced().then_some(namespace), name);
        step.ask(need.clone(), Tag::Pod(PodPart::Reference(need)));
    }
}

/// Puts the request for `diagnose` together.
pub(super) fn conclude(notes: &[Note], step: &mut Step) -> Result<(), InputError> {
    let (mut request, mut events) = (DiagnoseRequest::default(), Vec::new());
    for note in notes {
        match note {
            Note::Pod(pod) => request.object = pod.clone(),
            Note::PodEvent(event) => events.push(event),
            Note::PodNode(node) => request.node = Some(node.clone()),
            _ => {}
        }
    }
    step.found.diagnose = Some(DiagnoseRequest { events: Some(json::to_raw(&events)?), ..request });
    Ok(())
}
