//! Writes objects back with only what rules read: one at a time, or a whole cluster as pools.

use podfate_api::NodeImage;
use serde_json::{Value, json};

use super::policies;
pub(crate) use super::trim::Detail;
use super::trim::trim;
use crate::base::InputError;
use crate::base::json::{text_at, to_value};
use crate::base::prelude::*;
use crate::base::quantity::{self, Amounts, ResourceList};
use crate::cluster::nodes::autoscaler;
use crate::cluster::nodes::described::Described;
use crate::cluster::nodes::kinds::{API_VERSION, ControlPlaneSpec, NodePoolSpec};
use crate::cluster::nodes::node::Member;
use crate::cluster::nodes::node_images;
use crate::cluster::nodes::pool::Pool;
use crate::cluster::nodes::split::trim_conditions;
use crate::cluster::objects::store::{Objects, Origin};
use crate::cluster::policies::given;
use crate::cluster::{Cluster, ContextKind, Growth, HOSTNAME_LABEL};
use crate::model::versions::{Gate, GateSettings, KubeComponent};

/// The object without what no rule reads, so that a host can tell a change from a heartbeat.
/// A NodeFacts' images go to `images`, if that is given.
pub(crate) fn reduce(object: &Value, detail: Detail, images: Option<&mut Vec<NodeImage>>) -> Result<Value, InputError> {
    let name = text_at(object, "metadata.name");
    Ok(match Described::read(object)? {
        Some(Described::Node(mut node)) => {
            trim_conditions(&mut node.status.conditions);
            node.status.runtime_handlers.iter_mut().for_each(|handlers| handlers.sort_by(|a, b| a.name.cmp(&b.name)));
            typed(to_value(&node), "v1", "Node")
        }
        Some(Described::Config(config)) => {
            typed(to_value(&config), "kubelet.config.k8s.io/v1beta1", "KubeletConfiguration")
        }
        Some(Described::Facts(mut facts)) => {
            facts.feature_gates.retain(|name, _| Gate::named(name).is_some());
            if let Some(images) = images {
                images.extend(node_images::apart(core::mem::take(&mut facts.images)));
            }
            own_kind("NodeFacts", name, &to_value(&facts))
        }
        Some(Described::Pool(spec)) => own_kind("NodePool", name, &to_value(&spec)),
        Some(Described::ControlPlane(spec)) => own_kind("ControlPlane", name, &to_value(&spec)),
        Some(Described::Autoscaler(spec)) => own_kind(autoscaler::KIND, "cluster", &to_value(&spec)),
        Some(Described::KarpenterPool(pool)) => foreign_kind(object, &to_value(&pool)),
        Some(Described::NodeClass(class)) => foreign_kind(object, &to_value(&class)),
        None if ContextKind::of(object).is_some_and(|kind| kind != ContextKind::Pod) => {
            Objects::default().add(object, "", Origin::Cluster)?;
            trim(object, detail)
        }
        None if given::is_policy(object) => {
            Objects::default().add(object, "", Origin::Cluster)?;
            policies::trim(object)
        }
        None => super::workload::trim(object),
    })
}

/// The objects as a snapshot has them. A policy's param stays whole, and stands in place of its reduced copy.
pub(crate) fn reduce_for_file(objects: &[Value]) -> Result<Vec<Value>, InputError> {
    let identity = |object| ["kind", "metadata.namespace", "metadata.name"].map(|key| text_at(object, key));
    let params = BTreeSet::from_iter(objects.iter().filter(|object| policies::is_param(object)).map(identity));
    let (mut kept, mut written) = (Vec::new(), BTreeSet::new());
    for (index, object) in objects.iter().enumerate() {
        if policies::is_param(object) {
            kept.extend(written.insert(identity(object)).then(|| policies::as_param(object)));
        } else if !params.contains(&identity(object)) {
            let detail = Detail { keys_only: true, with_usage: false };
            kept.push(reduce(object, detail, None).map_err(|error| error.in_item("objects", index))?);
        }
    }
    Ok(kept)
}

/// The control plane, one object for each pool, and the classes.
pub(crate) fn snapshot(cluster: &Cluster) -> Vec<Value> {
    let defaults = KubeComponent::new(cluster.api.version, GateSettings::new());
    let plane = ControlPlaneSpec {
        version: Some(cluster.api.version),
        feature_gates: defaults.departures(&cluster.api.settings),
    };
    let plane = cluster.api_is_known.then(|| own_kind("ControlPlane", "cluster", &to_value(&plane)));
    let pools = cluster.pools.iter().filter(|pool| !pool.machine.is_stock && pool.growth != Growth::OnDemand);
    let runtime_classes = cluster.objects.runtime_classes.values().map(to_value);
    let classes = runtime_classes.chain(cluster.objects.priority_classes.values().map(to_value));
    plane.into_iter().chain(pools.map(node_pool)).chain(classes.map(|class| trim(&class, Detail::default()))).collect()
}

fn node_pool(pool: &Pool) -> Value {
    let spell = |amounts: &Amounts| -> ResourceList {
        let spelt = amounts.iter().map(|(name, amount)| (name.clone(), quantity::spell(*amount)));
        (!amounts.is_empty()).then(|| spelt.collect())
    };
    let mut spec = NodePoolSpec {
        count: Some(pool.count),
        nodes: pool.members.iter().map(|member| member.name.clone()).collect(),
        max_count: if let Growth::UpTo(most) = pool.growth { Some(most) } else { None },
        node_labels: pool.members.iter().filter_map(own_labels).collect(),
        node: pool.machine.object.clone(),
        kubelet: pool.machine.config_is_known.then(|| pool.machine.config.clone()),
        facts: pool.machine.facts.clone(),
    };
    spec.node.status.capacity = spell(&pool.typical.capacity);
    spec.node.status.allocatable = spell(&pool.typical.allocatable);
    // Rules read an image's user. Its ID would only make the file change with every release.
    spec.facts.images.values_mut().for_each(|image| image.id.clear());
    own_kind("NodePool", &pool.name, &to_value(&spec))
}

/// A host name that is the node's name goes without saying.
fn own_labels(member: &Member) -> Option<(String, Labels)> {
    let mut labels = member.labels.clone();
    labels.retain(|key, value| key != HOSTNAME_LABEL || *value != member.name);
    (!labels.is_empty()).then(|| (member.name.clone(), labels))
}

fn foreign_kind(object: &Value, spec: &Value) -> Value {
    let reduced = json!({"metadata": {"name": text_at(object, "metadata.name")}, "spec": spec});
    typed(reduced, text_at(object, "apiVersion"), text_at(object, "kind"))
}

pub(crate) fn own_kind(kind: &str, name: &str, spec: &Value) -> Value {
    typed(json!({"metadata": {"name": name}, "spec": spec}), API_VERSION, kind)
}

fn typed(mut object: Value, api_version: &str, kind: &str) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.insert("apiVersion".into(), api_version.into());
        fields.insert("kind".into(), kind.into());
    }
    object
}
