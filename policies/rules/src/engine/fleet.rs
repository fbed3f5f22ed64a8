//! A cluster's description, read once and asked often.

use core::borrow::Borrow;

use serde_json::Value;

use super::expected_pod::TemplatePod;
use super::options::Options;
use super::peers;
use super::what_if::Changed;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::{Assumptions, Cluster, Loader};
use crate::model::kinds::group_and_kind;
use crate::model::pod::Pod;
use crate::model::versions::{GateSettings, KubeComponent, NEWEST_RECORDED};
use crate::stages::apiserver;

/// A cluster, and the options by which to judge workloads on it.
pub struct Fleet {
    pub(crate) cluster: Cluster,
    pub(super) options: Options,
    /// The cluster after `options.whatIf`.
    pub(super) changed: Option<Changed>,
}

impl Fleet {
    /// Reads a cluster. It takes iterators so that only one object at a time has to be held as a tree.
    pub(crate) fn new<V: Borrow<Value>>(
        cluster: impl Iterator<Item = Result<V, InputError>>,
        manifests: impl Iterator<Item = Result<V, InputError>> + Clone,
        options: Options,
    ) -> Result<Self, InputError> {
        let mut reader = Reader::new(options.namespace(), options.assumptions.clone());
        reader.loader.set_node_images(&options.node_images);
        let mut first_odd = None;
        for (index, object) in cluster.enumerate() {
            let added = object.and_then(|object| reader.add_from_cluster(object.borrow()));
            let odd = added.map_err(|error| error.in_item("cluster", index))?;
            first_odd = first_odd.or(odd.map(|error| error.in_item("cluster", index)));
        }
        // With every node set aside, the answer would be the stock node's.
        if let Some(error) = first_odd.filter(|_| !reader.loader.has_nodes()) {
            return Err(error);
        }
        // `check` reports an unreadable manifest, which must not hide the others' results.
        for object in manifests.clone().flatten() {
            _ = reader.add_manifest(object.borrow());
        }
        let mut cluster = reader.loader.finish(options.kubelet_version());
        if peers::are_needed(!cluster.objects.quotas.is_empty(), cluster.assumptions.complete) {
            let templates = manifests.filter_map(Result::ok).flat_map(|object| {
                TemplatePod::all(object.borrow(), &options, &Default::default()).unwrap_or_default()
            });
            cluster.peers = peers::gather(templates, &cluster).into();
        }
        let changed = options.what_if.as_ref().map(|change| Changed::new(&cluster, change, &options)).transpose()?;
        Ok(Self { cluster, options, changed })
    }
}

/// Hands objects to the cluster's loader, and gives stored pods their defaults on the way.
struct Reader<'a> {
    loader: Loader,
    default_namespace: &'a str,
    /// A recent API server. A stored pod has only the fields that its cluster supports, so any gives the right
    /// defaults.
    any_api: KubeComponent,
}

impl<'a> Reader<'a> {
    fn new(default_namespace: &'a str, assumptions: Assumptions) -> Self {
        Self {
            loader: Loader::new(assumptions),
            default_namespace,
            any_api: KubeComponent::new(NEWEST_RECORDED, GateSettings::new()),
        }
    }

    /// Gives the fault of an object that was set aside.
    fn add_from_cluster(&mut self, object: &Value) -> Result<Option<InputError>, InputError> {
        self.loader.note_existing(object, self.default_namespace);
        match group_and_kind(object) {
            ("", "Pod") => self.add_pod(object).map(|()| None),
            _ => self.loader.add(object, self.default_namespace),
        }
    }

    /// Adds a manifest. A pod among the manifests is on its node only if it was read from a cluster.
    fn add_manifest(&mut self, object: &Value) -> Result<(), InputError> {
        match group_and_kind(object) {
            ("", "Pod") if json::text_at(object, "metadata.uid").is_empty() => Ok(()),
            ("", "Pod") => self.add_pod(object),
            _ => self.loader.add_manifest(object, self.default_namespace),
        }
    }

    fn add_pod(&mut self, object: &Value) -> Result<(), InputError> {
        let (mut pod, _) = Pod::read(object, &FieldPath::ROOT)?;
        apiserver::apply_defaults(&mut pod, &self.any_api);
        pod.metadata.namespace.get_or_insert_with(|| self.default_namespace.into());
        self.loader.add_pod(pod);
        Ok(())
    }
}
