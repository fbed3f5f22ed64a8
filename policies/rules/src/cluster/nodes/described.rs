//! Reads one object that describes nodes or the control plane.

use serde_json::Value;

use super::autoscaler::{self, Autoscaler};
use super::karpenter;
use super::kinds::{API_VERSION, ControlPlaneSpec, Facts, KubeletConfig, NodeObject, NodePoolSpec, Os};
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::objects::{images, inventory};
use crate::model::kinds::group_and_kind;
use crate::model::pod::OS_LABEL;
use crate::model::versions::Version;

/// An object that describes nodes or the control plane.
#[expect(clippy::large_enum_variant, reason = "each is taken apart at once")]
pub(in crate::cluster) enum Described {
    Node(NodeObject),
    Facts(Facts),
    Pool(NodePoolSpec),
    Config(KubeletConfig),
    ControlPlane(ControlPlaneSpec),
    Autoscaler(Autoscaler),
    KarpenterPool(karpenter::NodePool),
    NodeClass(karpenter::NodeClass),
}

impl Described {
    /// Reads an object that describes nodes or the control plane. `None` for other kinds.
    pub fn read(object: &Value) -> Result<Option<Self>, InputError> {
        let spec = &object["spec"];
        let described = match group_and_kind(object) {
            ("", "Node") => Self::Node(checked(read_node(object)?, FieldPath::ROOT)?),
            (_, "KubeletConfiguration") => Self::Config(json::read_strictly(object, FieldPath::ROOT)?),
            (_, "") if object["kubeletconfig"].is_object() => {
                Self::Config(json::read_field(object, path!(kubeletconfig))?)
            }
            (_, "") => return Err(InputError::new(path!(kind), "the object has no kind")),
            ("" | "podfate.dev", "NodeFacts" | "NodePool" | "ControlPlane" | "ImageFacts" | autoscaler::KIND)
                if object["apiVersion"] != API_VERSION =>
            {
                return Err(InputError::new(path!(apiVersion), format!("this podfate reads {API_VERSION}")));
            }
            ("podfate.dev", "NodeFacts") => Self::Facts(json::read_strictly(spec, path!(spec))?),
            ("podfate.dev", "ControlPlane") => Self::ControlPlane(json::read_strictly(spec, path!(spec))?),
            ("podfate.dev", autoscaler::KIND) => Self::Autoscaler(json::read_strictly(spec, path!(spec))?),
            ("", "ConfigMap") if json::text_at(object, "metadata.name") == autoscaler::STATUS.1 => {
                Self::Autoscaler(Autoscaler::from_status(object))
            }
            ("podfate.dev", "NodePool") => {
                let spec: NodePoolSpec = json::read_strictly(spec, path!(spec))?;
                if spec.max_count.is_some_and(|most| most < spec.count.unwrap_or_default()) {
                    return Err(InputError::new(path!(spec.maxCount), "maxCount is less than count"));
                }
                Self::Pool(NodePoolSpec { node: checked(spec.node, path!(spec.node))?, ..spec })
            }
            ("podfate.dev", inventory::KIND | images::KIND) => return Ok(None),
            ("podfate.dev", _) => {
                return Err(InputError::new(
                    path!(kind),
                    "a cluster file's kinds are NodePool, NodeFacts, ControlPlane, Autoscaler, Inventory and ImageFacts",
                ));
            }
            karpenter::POOL_KIND => Self::KarpenterPool(json::read(spec, path!(spec))?),
            kind if karpenter::is_node_class(kind) => Self::NodeClass(karpenter::NodeClass::read(spec)?),
            _ => return Ok(None),
        };
        let needs_name = !matches!(described, Self::Config(_) | Self::ControlPlane(_) | Self::Autoscaler(_));
        if needs_name && json::text_at(object, "metadata.name").is_empty() {
            return Err(InputError::new(path!(metadata.name), "the object has no name"));
        }
        Ok(Some(described))
    }
}

/// Falling back to a default for a version or a system that is merely misspelt would be a silent pass.
fn checked(node: NodeObject, base: FieldPath) -> Result<NodeObject, InputError> {
    let info = &node.status.node_info;
    if !info.kubelet_version.is_empty() {
        let field = path!(base, status.nodeInfo.kubeletVersion);
        Version::parse(&info.kubelet_version).map_err(|message| InputError::new(field, message))?;
    }
    let (field, system) = match node.metadata.labels.get(OS_LABEL) {
        Some(label) if info.operating_system.is_empty() => (path!(base, metadata.labels[OS_LABEL]), label),
        _ => (path!(base, status.nodeInfo.operatingSystem), &info.operating_system),
    };
    if !system.is_empty() && Os::named(system).is_none() {
        return Err(InputError::new(field, "expected linux or windows"));
    }
    Ok(node)
}

/// Whether an API server gave it out. Its faults are then no slips that a user could mend.
fn is_stored(object: &Value) -> bool {
    ["metadata.uid", "metadata.resourceVersion"].iter().any(|field| !json::text_at(object, field).is_empty())
}

/// Reads a Node. A stored Node may have fields that are newer than podfate, and that look like slips.
fn read_node(object: &Value) -> Result<NodeObject, InputError> {
    if is_stored(object) { json::read(object, FieldPath::ROOT) } else { json::read_strictly(object, FieldPath::ROOT) }
}

/// Whether an unreadable object is one odd node among many, such as a simulated one, and not a fault of the file.
pub(in crate::cluster) fn is_odd_node(object: &Value) -> bool {
    match group_and_kind(object) {
        ("", "Node") => is_stored(object) || read_node(object).is_ok_and(|node| !node.metadata.name.is_empty()),
        ("podfate.dev", "NodeFacts") => is_stored(object),
        _ => false,
    }
}
