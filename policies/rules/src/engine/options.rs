//! The `options` argument.
//!
//! An unknown key is ignored, so that newer hosts can call older components. Inside a waiver, a custom kind or a
//! change it is an error, since without the key those would silently cover more, or change less, than was meant.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde::Deserialize;
use serde_json::Value;

use super::baseline::Baseline;
use super::waivers::{self, Waiver};
use super::what_if::ClusterChange;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::nodes::node_images::NodeImage;
use crate::cluster::{Assumptions, Missing};
use crate::model::kinds::{self, CustomKind};
use crate::model::versions::{NEWEST_RECORDED, Version};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Options {
    namespace: Option<String>,
    complete: bool,
    missing: Vec<Missing>,
    verbose: bool,
    kubelet_version: Option<Version>,
    /// The node or pool that a single pod is judged on.
    pub node: Option<String>,
    pub now: Option<Time>,
    pub waivers: Vec<Waiver>,
    pub node_images: Vec<NodeImage>,
    pub baseline: Baseline,
    pub custom_kinds: Vec<CustomKind>,
    pub what_if: Option<ClusterChange>,
}

impl Options {
    pub fn read(value: &Value) -> Result<Self, InputError> {
        let options: Self = json::read_argument(value)?;
        waivers::validate(&options.waivers)?;
        kinds::validate(&options.custom_kinds)?;
        Ok(options)
    }

    /// The namespace of objects that name none.
    pub fn namespace(&self) -> &str {
        self.namespace.given().unwrap_or("default")
    }

    /// The version of the stock node, and of nodes that state none.
    pub fn kubelet_version(&self) -> Version {
        self.kubelet_version.unwrap_or(NEWEST_RECORDED)
    }

    pub fn assumptions(&self) -> Assumptions {
        Assumptions { complete: self.complete, missing: self.missing.clone(), verbose: self.verbose }
    }
}
