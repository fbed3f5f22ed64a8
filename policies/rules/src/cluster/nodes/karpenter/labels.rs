//! The labels of the nodes that a NodePool makes.

use super::objects::{NodeClass, NodePool};
use crate::base::prelude::*;
use crate::cluster::HOSTNAME_LABEL;
use crate::cluster::nodes::pool_names::{CAPACITY_LABEL, KARPENTER_POOL_LABEL};
use crate::cluster::nodes::providers::{self, INSTANCE_TYPE, REGION, WINDOWS_BUILD, ZONE};
use crate::model::pod::{ARCH_LABEL, OS_LABEL};

pub(super) const ARCHITECTURES: [&str; 2] = ["amd64", "arm64"];
const WINDOWS_BUILDS: [(&str, &str); 3] = [("2019", "10.0.17763"), ("2022", "10.0.20348"), ("2025", "10.0.26100")];
/// Stands for a new node's name, which no pod can know. It is no valid label value.
const NEW_NAME: &str = "(new)";

fn one_of(key: &str, values: &[&str]) -> v1::NodeSelectorRequirement {
    let values = Some(values.iter().copied().map(String::from).collect());
    v1::NodeSelectorRequirement { key: key.into(), operator: "In".into(), values }
}

/// The bounds on labels: the pool's requirements, and the values that its provider and its machine image have.
pub(super) fn bounds(pool: &NodePool, class: Option<&NodeClass>) -> Vec<v1::NodeSelectorRequirement> {
    let provider = pool.template.spec.node_class_ref.provider();
    let mut bounds = pool.template.spec.requirements.clone();
    bounds.iter_mut().for_each(|bound| bound.key = provider.normalized(&bound.key).into());
    bounds.extend([ZONE, REGION, INSTANCE_TYPE].map(providers::exists));
    bounds.extend([
        one_of(ARCH_LABEL, &ARCHITECTURES),
        one_of(CAPACITY_LABEL, &["on-demand", "reserved", "spot"]),
        one_of(HOSTNAME_LABEL, &[NEW_NAME]),
    ]);
    match class.map(NodeClass::windows_release) {
        Some(Some(release)) => {
            let build = WINDOWS_BUILDS.iter().find(|(year, _)| *year == release);
            bounds.push(
                build.map_or_else(|| providers::exists(WINDOWS_BUILD), |(_, build)| one_of(WINDOWS_BUILD, &[build])),
            );
            bounds.extend([one_of(OS_LABEL, &["windows"]), one_of(ARCH_LABEL, &["amd64"])]);
        }
        Some(None) => bounds.push(one_of(OS_LABEL, &["linux"])),
        None => {}
    }
    bounds
}

/// The labels that every node of the pool has. Of several systems, the first stands for all.
pub(super) fn fixed(name: &str, pool: &NodePool, bounds: &[v1::NodeSelectorRequirement]) -> Labels {
    let (class, mut labels) = (&pool.template.spec.node_class_ref, pool.template.metadata.labels.clone());
    let provider = class.provider();
    labels.insert(KARPENTER_POOL_LABEL.into(), name.into());
    labels.extend(["karpenter.sh/initialized", "karpenter.sh/registered"].map(|key| (key.into(), "true".into())));
    if !provider.group.is_empty() {
        labels.insert(provider.label(&class.kind.to_lowercase()), class.name.clone());
    }
    if provider.group == providers::AUTO_MODE.group {
        labels.insert(provider.label("compute-type"), "auto".into());
    }
    for bound in bounds.iter().filter(|bound| bound.operator == "In" && bound.key != HOSTNAME_LABEL) {
        if let [value, others @ ..] = bound.values.items()
            && (others.is_empty() || bound.key == OS_LABEL)
        {
            labels.insert(bound.key.clone(), value.clone());
        }
    }
    labels
}
