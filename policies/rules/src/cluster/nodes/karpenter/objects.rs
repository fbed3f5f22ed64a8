//! Karpenter's NodePools and node classes, cut down to the fields that rules read.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::prelude::*;
use crate::base::quantity::{self, ResourceList};
use crate::base::{InputError, json};
use crate::cluster::nodes::kinds::{KubeletConfig, Taint};
use crate::cluster::nodes::providers::{self, Provider};

/// A NodePool's `spec`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(in crate::cluster) struct NodePool {
    pub(super) template: Template,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) limits: ResourceList,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Template {
    pub metadata: TemplateMetadata,
    pub spec: TemplateSpec,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct TemplateMetadata {
    pub labels: Labels,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct TemplateSpec {
    pub node_class_ref: ClassReference,
    pub taints: Vec<Taint>,
    pub requirements: Vec<v1::NodeSelectorRequirement>,
    /// The kubelet's settings, where `v1beta1` has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kubelet: Option<KubeletConfig>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct ClassReference {
    pub kind: String,
    pub name: String,
}

impl ClassReference {
    pub fn provider(&self) -> &'static Provider {
        match self.kind.as_str() {
            "EC2NodeClass" => &providers::AWS,
            "NodeClass" => &providers::AUTO_MODE,
            "AKSNodeClass" => &providers::AZURE,
            _ => &providers::OTHER,
        }
    }
}

/// A node class's `spec`.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::cluster) struct NodeClass {
    pub(super) kubelet: KubeletConfig,
    /// The most pods on a node, where Azure has that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) max_pods: Option<u32>,
    /// The node's boot script, which may configure the kubelet further, and may hold secrets.
    #[serde(skip_serializing_if = "String::is_empty", serialize_with = "withheld")]
    pub(super) user_data: String,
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
    /// Reads a class without the kubelet's settings that are CEL expressions, whose values hang on the machine.
    pub fn read(spec: &Value) -> Result<Self, InputError> {
        let mut spec = spec.clone();
        if let Some(Value::Object(kubelet)) = spec.get_mut("kubelet") {
            kubelet.retain(|key, value| key != "maxPods" || !value.is_string());
            let reserved = kubelet.iter_mut().filter(|(key, _)| key.ends_with("Reserved"));
            for amounts in reserved.filter_map(|(_, amounts)| amounts.as_object_mut()) {
                amounts.retain(|_, amount| amount.as_str().is_none_or(|text| quantity::parse(text).is_some()));
            }
        }
        json::read(&spec, path!(spec))
    }

    /// The year of its Windows Server, such as `2022`. `None` for a Linux image.
    pub(super) fn windows_release(&self) -> Option<&str> {
        let of_alias =
            || self.ami_selector_terms.iter().find_map(|it| it.alias.strip_prefix("windows")?.split('@').next());
        self.ami_family.strip_prefix("Windows").or_else(of_alias)
    }
}

fn withheld<S: serde::Serializer>(_: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str("(withheld)")
}
