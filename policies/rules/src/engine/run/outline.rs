//! A run's releases, as far as planning reads them.

use podfate_api::{Cluster, DEFAULT_ENVIRONMENT, Head, Json, Manifest, Order};

use crate::base::prelude::*;
use crate::engine::head::head_of;
use crate::model::kinds::group_of;

/// One release.
pub(super) struct Outline<'a> {
    /// Its index in the request.
    pub index: usize,
    pub given: &'a podfate_api::Release,
    pub environment: &'a str,
    pub family: &'a str,
    pub objects: Vec<Object<'a>>,
}

/// One object of a release.
pub(super) struct Object<'a> {
    /// The indices of its release and of itself there.
    pub at: (usize, usize),
    pub head: Head,
    /// `None` until the host has been asked for it.
    pub text: Option<&'a str>,
    pub order: Order,
    pub is_judged: bool,
}

/// What two objects must share to be the same one in a cluster: group, kind, namespace and name.
pub(super) type Identity<'a> = (&'a str, &'a str, Option<&'a str>, Option<&'a str>);

impl<'a> Outline<'a> {
    pub fn all(releases: &'a [podfate_api::Release]) -> Vec<Self> {
        releases.iter().enumerate().map(|(index, release)| Self::new(index, release)).collect()
    }

    fn new(index: usize, given: &'a podfate_api::Release) -> Self {
        let object = |(number, manifest): (usize, &'a Manifest)| Object {
            at: (index, number),
            head: manifest
                .head
                .clone()
                .or_else(|| manifest.object.as_ref().map(|it| head_of(it.as_str())))
                .unwrap_or_default(),
            text: manifest.object.as_ref().map(Json::as_str),
            order: manifest.order,
            is_judged: !manifest.is_context,
        };
        Self {
            index,
            given,
            environment: given.environment.as_deref().unwrap_or(DEFAULT_ENVIRONMENT),
            family: given.family.as_deref().unwrap_or(&given.name),
            objects: given.manifests.iter().enumerate().map(object).collect(),
        }
    }
}

impl Object<'_> {
    pub fn identity(&self) -> Identity<'_> {
        let Head { api_version, kind, namespace, name } = &self.head;
        (group_of(api_version), kind, namespace.as_deref(), name.as_deref())
    }
}

/// The kinds of a cluster's objects.
pub(super) fn kinds_of(cluster: &Cluster) -> BTreeSet<String> {
    cluster
        .kinds
        .clone()
        .unwrap_or_else(|| cluster.objects.iter().map(|object| head_of(object.as_str()).kind).collect())
}

/// Whether a cluster with objects of these kinds has other nodes than the stock one.
pub(super) fn has_nodes(kinds: &BTreeSet<String>) -> bool {
    ["Node", "NodeFacts", "NodePool"].iter().any(|kind| kinds.contains(*kind))
}
