//! The control plane, the nodes, and what agents and kubelets say of them.

use podfate_api::{ApiServerNeed, Json, KubeletNeed, Need, Program, Resource, Supplied, Unread};
use serde_json::{Map, Value, json};

use super::step::{Step, fatal, is_not_found, list, resource};
use super::tag::{Note, Tag};
use crate::base::InputError;
use crate::base::json::{self, text_at};
use crate::base::prelude::*;
use crate::cluster::nodes::kinds::API_VERSION;
use crate::cluster::snapshot::write::{Detail, own_kind, reduce};

pub(super) fn nodes() -> Resource {
    resource("v1", "Node", "nodes")
}

pub(super) fn node_facts() -> Resource {
    resource(API_VERSION, "NodeFacts", "nodefacts")
}

/// Asks for all that does not depend on one pod. Without `is_required`, a failure is only a gap.
pub(super) fn ask(ask_kubelets: bool, is_required: bool, step: &mut Step) {
    step.needs.push((Need::ApiServer(ApiServerNeed {}), Tag::ApiServer { is_required }));
    step.ask(list(nodes(), None), Tag::Nodes { ask_kubelets, is_required });
    step.ask(list(node_facts(), None), Tag::NodeFacts { ask_kubelets });
}

/// Asks the kubelets of the nodes for which no agent has published.
pub(super) fn ask_remaining_kubelets(notes: &[Note], step: &mut Step) {
    let asked =
        BTreeSet::from_iter(notes.iter().filter_map(|it| if let Note::Asked(node) = it { Some(node) } else { None }));
    for note in notes {
        if let Note::Kubelet(node) = note
            && !asked.contains(node)
        {
            ask_kubelet(node, None, step);
        }
    }
}

fn ask_kubelet(node: &str, published: Option<Json>, step: &mut Step) {
    step.notes.push(Note::Asked(node.into()));
    step.needs.push((Need::Kubelet(KubeletNeed { node: node.into() }), Tag::Kubelet { node: node.into(), published }));
}

pub(super) fn take_api_server(supplied: Supplied, is_required: bool, step: &mut Step) -> Result<(), InputError> {
    if let Some(failure) = supplied.failure.as_ref().filter(|_| is_required) {
        return Err(fatal(format!("cannot read the API server: {}", failure.message)));
    }
    step.lack("the API server", supplied.failure);
    if let Some(program) = supplied.program {
        step.found.nodes.push(control_plane(&program));
        step.lack("the API server's feature gates", program.metrics_failure);
    }
    Ok(())
}

/// Without feature gates, the rules assume the version's defaults.
pub(super) fn control_plane(program: &Program) -> Json {
    let spec = json!({"version": program.version, "featureGates": program.feature_gates});
    Json::from(&own_kind("ControlPlane", "cluster", &spec))
}

pub(super) fn take_nodes(
    supplied: Supplied,
    ask_kubelets: bool,
    is_required: bool,
    step: &mut Step,
) -> Result<(), InputError> {
    match &supplied.failure {
        Some(failure) if is_required => return Err(fatal(format!("cannot list the nodes: {}", failure.message))),
        None if is_required && supplied.objects.is_empty() => {
            return Err(fatal("the cluster has no nodes; write its NodePools by hand".into()));
        }
        _ => step.lack("the nodes", supplied.failure),
    }
    for text in supplied.objects {
        let node = json::parse(text.as_str())?;
        step.notes.extend(ask_kubelets.then(|| Note::Kubelet(text_at(&node, "metadata.name").into())));
        // An odd node goes on as it is, for the fleet to set aside and tell of.
        step.found.nodes.push(reduce(&node, Detail::default(), None).map_or(text, |reduced| Json::from(&reduced)));
    }
    Ok(())
}

/// Without the agents' CRD there is nothing to miss.
pub(super) fn take_facts(supplied: Supplied, ask_kubelets: bool, step: &mut Step) -> Result<(), InputError> {
    if !is_not_found(&supplied) {
        step.lack("the NodeFacts", supplied.failure);
    }
    for facts in supplied.objects {
        if ask_kubelets {
            ask_kubelet(&String::from(text_at(&json::parse(facts.as_str())?, "metadata.name")), Some(facts), step);
        } else {
            step.found.nodes.push(facts);
        }
    }
    Ok(())
}

/// Makes the node's facts: what its agent published, if anything, under the kubelet's fresher answers.
pub(super) fn take_kubelet(
    supplied: Supplied,
    node: &str,
    published: Option<Json>,
    step: &mut Step,
) -> Result<(), InputError> {
    let published = published.map(|facts| json::parse(facts.as_str())).transpose()?.unwrap_or_default();
    let mut spec: Map<String, Value> = json::at(&published, "spec").as_object().cloned().unwrap_or_default();
    let program = supplied.program.unwrap_or_default();
    // A failure leaves no gap where the agent has told the same thing.
    if !spec.get("kubelet").is_some_and(Value::is_object) {
        let failures =
            [("the kubelet configuration", supplied.failure), ("the kubelet feature gates", program.metrics_failure)];
        step.found.unread.extend(failures.into_iter().filter_map(|(subject, failure)| {
            Some(Unread { subject: subject.into(), node: Some(node.into()), failure: failure? })
        }));
    }
    if let Some(configuration) = program.configuration {
        spec.insert("kubelet".into(), json::parse(configuration.as_str())?);
    }
    if !program.feature_gates.is_empty() {
        spec.insert("featureGates".into(), program.feature_gates.into_iter().collect());
    }
    spec.extend(program.cgroup_version.map(|version| ("cgroupVersion".into(), version.into())));
    // Even with nothing in them, these facts make a node of this name, and one that is not taken to be stock.
    let facts = own_kind("NodeFacts", node, &spec.into());
    step.found.nodes.push(Json::from(&reduce(&facts, Detail::default(), None).unwrap_or(facts)));
    Ok(())
}
