//! The options, checked and ready for use.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use podfate_api::{self as api, CustomKind, Earlier, FailOn, NodeImage};

use super::baseline::Baseline;
use super::condensed::Rest;
use super::waivers;
use super::what_if::ClusterChange;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::Assumptions;
use crate::model::versions::{STOCK_VERSION, Version};
use crate::model::{kinds, operators};

/// The settings by which workloads are judged. [`api::Options`] says what each means.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(super) namespace: Option<String>,
    pub(super) kubelet_version: Option<Version>,
    pub(super) assumptions: Assumptions,
    pub(super) node: Option<String>,
    pub(super) now: Option<Time>,
    pub(super) waivers: waivers::Configured,
    pub(super) node_images: Vec<NodeImage>,
    pub(super) observed: Vec<api::StuckPods>,
    pub(super) baseline: Baseline,
    pub(super) custom_kinds: Vec<CustomKind>,
    pub(super) what_if: Option<ClusterChange>,
    pub(super) earlier: Option<Vec<Earlier>>,
    pub(super) condensed: Option<Rest>,
    pub(super) fail_on: Option<FailOn>,
    /// Whether a workload is kept as JSON too, since an admission policy will ask for it. The fleet sets this.
    pub(super) keeps_objects: bool,
}

impl Options {
    pub fn new(given: api::Options) -> Result<Self, InputError> {
        Self::check(given).map_err(|error| error.within("options"))
    }

    fn check(given: api::Options) -> Result<Self, InputError> {
        let api::Options { namespace, complete, missing, node, verbose, waivers, custom_kinds, .. } = given;
        waivers::validate(&waivers)?;
        kinds::validate(&custom_kinds)?;
        Ok(Self {
            namespace,
            kubelet_version: json::read_word(given.kubelet_version, path!(kubeletVersion))?,
            assumptions: Assumptions { complete, missing, verbose },
            node,
            now: json::read_word(given.now, path!(now))?,
            waivers: waivers.into(),
            node_images: given.node_images,
            observed: given.observed,
            baseline: given.baseline.into(),
            custom_kinds,
            what_if: given.what_if.map(ClusterChange::new).transpose()?,
            earlier: given.earlier,
            condensed: given.condensed.map(|it| json::read_text(it.as_str())).transpose()?,
            fail_on: given.fail_on,
            keeps_objects: false,
        })
    }

    /// The namespace of objects that name none.
    pub fn namespace(&self) -> &str {
        self.namespace.given().unwrap_or("default")
    }

    /// The kinds that make pods.
    pub fn workload_kinds(&self) -> BTreeSet<&str> {
        let built_in =
            kinds::KINDS.iter().map(|kind| kind.name).chain(operators::TEMPLATED.iter().map(|(_, kind, ..)| *kind));
        built_in.chain(self.custom_kinds.iter().map(|custom| custom.kind.as_str())).collect()
    }

    /// The version of the stock node, and of nodes that state none.
    pub fn kubelet_version(&self) -> Version {
        self.kubelet_version.unwrap_or(STOCK_VERSION)
    }
}
