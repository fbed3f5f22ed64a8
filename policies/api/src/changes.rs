//! What has changed in a cluster since a fleet was loaded from it.

use crate::json::Json;
use crate::options::NodeImage;
use crate::prelude::*;

/// The argument of the WIT's `fleet.update`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Changes {
    /// The objects that are new, or that replace one of their kind and name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub applied: Vec<Json>,
    /// The objects that are gone, as they last were.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Json>,
    /// What joins the option `nodeImages`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added_node_images: Vec<NodeImage>,
    /// What leaves it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed_node_images: Vec<NodeImage>,
}
