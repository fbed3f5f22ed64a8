//! Karpenter's NodePools and node classes, as pools that have no nodes yet.

use serde::{Deserialize, Serialize};

use super::kinds::{Facts, KubeletConfig, NodeObject, Taint};
use super::pool::{Growth, Pool};
use super::pool_names::KARPENTER_POOL_LABEL;
use super::pools;
use super::split::split;
use crate::base::json::overlay;
use crate::base::prelude::*;
use crate::cluster::Machine;
use crate::model::pod::OS_LABEL;
use crate::model::versions::Version;

pub(in crate::cluster) const POOL_KIND: (&str, &str) = ("karpenter.sh", "NodePool");

/// The API version, kind and resource of the pools, and then of each provider's node class.
pub(crate) const RESOURCES: [(&str, &str, &str); 4] = [
    ("karpenter.sh/v1", "NodePool", "nodepools"),
    ("karpenter.k8s.aws/v1", "EC2NodeClass", "ec2nodeclasses"),
    ("karpenter.azure.com/v1beta1", "AKSNodeClass", "aksnodeclasses"),
    ("eks.amazonaws.com/v1", "NodeClass", "nodeclasses"),
];

/// The labels that Karpenter and its providers set start like this. A pool must name any other.
const CHOSEN_LABELS: &[&str] = &[
    "beta.kubernetes.io/",
    "eks.amazonaws.com/capacity-reservation-",
    "eks.amazonaws.com/compute-type",
    "eks.amazonaws.com/instance-",
    "eks.amazonaws.com/nodeclass",
    "failure-domain.beta.kubernetes.io/",
    "karpenter.",
    "kubernetes.azure.com/",
    "kubernetes.io/",
    "node.kubernetes.io/",
    "topology.",
];

pub(in crate::cluster) fn is_node_class((group, kind): (&str, &str)) -> bool {
    let is_it = |(version, class, _): &(&str, &str, &str)| *class == kind && version.split('/').next() == Some(group);
    RESOURCES.iter().skip(1).any(is_it)
}

pub(in crate::cluster) fn chooses(label: &str) -> bool {
    CHOSEN_LABELS.iter().any(|start| label.starts_with(start))
}

/// A NodePool's `spec.template`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(in crate::cluster) struct Template {
    metadata: TemplateMetadata,
    spec: TemplateSpec,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct TemplateMetadata {
    labels: Labels,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct TemplateSpec {
    node_class_ref: ClassReference,
    taints: Vec<Taint>,
    requirements: Vec<v1::NodeSelectorRequirement>,
    /// The kubelet's settings, where `v1beta1` has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    kubelet: Option<KubeletConfig>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct ClassReference {
    kind: String,
    name: String,
}

/// A node class's `spec`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::cluster) struct NodeClass {
    kubelet: KubeletConfig,
    /// The most pods on a node, where Azure has that.
    #[serde(skip_serializing_if = "Option::is_none")]
    max_pods: Option<u32>,
    /// The node's boot script, which may configure the kubelet further, and may hold secrets.
    #[serde(skip_serializing_if = "String::is_empty", serialize_with = "withheld")]
    user_data: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    ami_family: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ami_selector_terms: Vec<ImageTerm>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct ImageTerm {
    /// The image's alias, such as `windows2022@latest`.
    #[serde(skip_serializing_if = "String::is_empty")]
    alias: String,
}

impl NodeClass {
    fn is_of_windows(&self) -> bool {
        self.ami_family.starts_with("Windows")
            || self.ami_selector_terms.iter().any(|it| it.alias.starts_with("windows"))
    }
}

fn withheld<S: serde::Serializer>(_: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str("(withheld)")
}

#[derive(Default)]
pub(in crate::cluster) struct Setup {
    pub templates: BTreeMap<String, Template>,
    /// The node classes, by kind and name.
    pub classes: BTreeMap<(String, String), NodeClass>,
}

impl Setup {
    /// Makes pools of the NodePools.
    ///
    /// `existing` are the other pools. `config` and `version` are for what neither those nor a class tell.
    pub fn pools(&self, existing: &[Pool], config: Option<&KubeletConfig>, version: Version) -> Vec<Pool> {
        let pool = |(name, template): (&String, &Template)| {
            let made = existing.iter().map(|pool| &pool.machine);
            let made = made.filter(|machine| machine.object.metadata.labels.get(KARPENTER_POOL_LABEL) == Some(name));
            let newest = made.max_by_key(|machine| machine.kubelet.version);
            self.pool(name, template, newest, config, version)
        };
        let mut pools: Vec<Pool> = self.templates.iter().map(pool).collect();
        for pool in pools.iter_mut().filter(|pool| existing.iter().any(|other| other.name == pool.name)) {
            pool.name += "-new";
        }
        pools::make_unique(&mut pools, existing);
        pools
    }

    /// Makes the pool of one NodePool.
    ///
    /// A new node is like the `newest` that the pool has made, but for its labels and size.
    fn pool(
        &self,
        name: &str,
        template: &Template,
        newest: Option<&Machine>,
        config: Option<&KubeletConfig>,
        version: Version,
    ) -> Pool {
        let mut node = NodeObject::default();
        node.metadata.labels = fixed_labels(name, template);
        let reference = &template.spec.node_class_ref;
        let class = self.classes.get(&(reference.kind.clone(), reference.name.clone()));
        // The machine image decides the system, whatever the requirements leave open.
        if class.is_some_and(NodeClass::is_of_windows) {
            node.metadata.labels.insert(OS_LABEL.into(), "windows".into());
        }
        node.spec.taints.clone_from(&template.spec.taints);
        let mut facts = Facts::default();
        if let Some(machine) = newest {
            (node.status, facts) = (machine.object.status.clone(), machine.facts.clone());
            (node.status.node_info.architecture, facts.arch, facts.images) = Default::default();
        }
        let known = newest.filter(|machine| machine.config_is_known).map(|machine| &machine.config).or(config);
        let (mut machine, member) = split(node, facts, known, version);

        for settings in class.map(|class| &class.kubelet).into_iter().chain(&template.spec.kubelet) {
            machine.config = overlay(&machine.config, settings);
        }
        machine.config.max_pods = class.and_then(|class| class.max_pods).or(machine.config.max_pods);
        machine.config_is_known |= class.is_some_and(|class| class.user_data.is_empty());
        if machine.is_windows() {
            machine.config.resolv_conf.get_or_insert_default();
        }
        machine.choices = Some(template.spec.requirements.clone());
        let mut pool = Pool::new(name.into(), 0, machine, member, Vec::new());
        pool.growth = Growth::OnDemand;
        pool
    }
}

/// The labels that every node of the pool has. Of several systems, the first stands for all.
fn fixed_labels(name: &str, template: &Template) -> Labels {
    let mut labels = template.metadata.labels.clone();
    labels.insert(KARPENTER_POOL_LABEL.into(), name.into());
    for requirement in template.spec.requirements.iter().filter(|requirement| requirement.operator == "In") {
        if let [value, others @ ..] = requirement.values.items()
            && (others.is_empty() || requirement.key == OS_LABEL)
        {
            labels.insert(requirement.key.clone(), value.clone());
        }
    }
    labels
}
