//! A cluster's description, read once and asked often.

use core::borrow::Borrow;

use podfate_api::{self as api, Earlier, Head};
use serde_json::Value;

use super::condensed::Condensed;
use super::head::head_of;
use super::options::Options;
use super::peers::Company;
use super::running::{Running, is_kept_when_removed, key_of};
use super::what_if::Changed;
use crate::base::prelude::*;
use crate::base::{InputError, json};
use crate::cluster::objects::peers::WorkloadKey;
use crate::cluster::policies::{Policies, given};
use crate::cluster::{Cluster, Description, Loader, Roster, context_kinds};
use crate::model::kinds::{group_and_kind, group_of};
use crate::model::pod::Pod;
use crate::model::versions::{GateSettings, KubeComponent, STOCK_VERSION};
use crate::stages::apiserver;

/// A cluster, and the options by which to judge workloads on it.
pub struct Fleet {
    pub(crate) cluster: Cluster,
    pub(super) options: Options,
    /// The cluster after `options.whatIf`.
    pub(super) changed: Option<Changed>,
    pub(super) running: Running,
    /// The cluster with what `options.earlier` deployed.
    pub(super) earlier: Option<Box<Fleet>>,
    /// Where each object stands in that option.
    pub(super) earlier_by_key: BTreeMap<WorkloadKey, usize>,
    /// What the pools were made from, if the fleet can take changes.
    pub(super) nodes: Option<Description>,
    condensed: Condensed,
}

impl Fleet {
    /// Reads a cluster. It takes an iterator so that only one object at a time has to be held as a tree.
    pub(crate) fn new<V: Borrow<Value>>(
        cluster: impl Iterator<Item = Result<V, InputError>> + Clone,
        manifests: &[&str],
        options: Options,
    ) -> Result<Self, InputError> {
        Self::with_nodes(Roster::default(), cluster, manifests, options)
    }

    /// The same, where `nodes` were read ahead.
    pub(crate) fn with_nodes<V: Borrow<Value>>(
        nodes: Roster,
        cluster: impl Iterator<Item = Result<V, InputError>> + Clone,
        manifests: &[&str],
        options: Options,
    ) -> Result<Self, InputError> {
        let nodes_again = options.earlier.is_some().then(|| nodes.clone());
        let mut fleet = Self::load(nodes, cluster.clone(), manifests, options)?;
        if let Some((earlier, nodes)) = fleet.options.earlier.as_ref().zip(nodes_again) {
            let manifests = Vec::from_iter(earlier.iter().map(|it| it.object.as_str()));
            let options = Options { earlier: None, condensed: None, ..fleet.options.clone() };
            fleet.earlier = Some(Self::load(nodes, cluster, &manifests, options)?.into());
        }
        Ok(fleet)
    }

    fn load<V: Borrow<Value>>(
        nodes: Roster,
        described: impl Iterator<Item = Result<V, InputError>> + Clone,
        manifests: &[&str],
        mut options: Options,
    ) -> Result<Self, InputError> {
        let (mut running, namespace) = (Running::default(), options.namespace());
        let mut reader = Reader::new(namespace, Loader::new(options.assumptions.clone(), nodes));
        reader.loader.set_node_images(&options.node_images);
        let mut first_odd = None;
        for (index, object) in described.clone().enumerate() {
            let object = object.inspect(|object| running.add(object.borrow(), None, namespace, &options.custom_kinds));
            let added = object.and_then(|object| reader.add_from_cluster(object.borrow()));
            let odd = added.map_err(|error| error.in_item("cluster", index))?;
            first_odd = first_odd.or(odd.map(|error| error.in_item("cluster", index)));
        }
        // With every node set aside, the answer would be the stock node's.
        if let Some(error) = first_odd.filter(|_| !reader.loader.has_nodes()) {
            return Err(error);
        }
        let mut earlier_by_key = BTreeMap::new();
        for (index, Earlier { object, delivery }) in options.earlier.iter().flatten().enumerate() {
            let object = json::parse(object.as_str()).unwrap_or_default();
            earlier_by_key.insert(key_of(&object, namespace), index);
            running.add(&object, Some(delivery), namespace, &options.custom_kinds);
            if !is_kept_when_removed(&object, delivery) {
                reader.loader.add_earlier(&object, namespace);
            }
        }
        let (kinds, manifests) = (context_kinds(), Vec::from_iter(manifests.iter().map(|text| (head_of(text), *text))));
        let is_context =
            |head: &Head| kinds.contains(head.kind.as_str()) || group_of(&head.api_version) == given::CONSTRAINTS;
        // `check` reports an unreadable manifest, which must not hide the others' results.
        for (_, text) in manifests.iter().filter(|(head, _)| is_context(head)) {
            _ = json::parse(text).and_then(|object| reader.add_manifest(&object));
        }
        let (mut cluster, nodes) = reader.loader.finish(options.kubelet_version());
        cluster.policies = Policies::new(&cluster.objects, options.namespace(), |add| {
            described.flatten().for_each(|object| add(object.borrow()));
            let workloads = options.workload_kinds();
            let others = manifests.iter().filter(|(head, _)| !workloads.contains(head.kind.as_str()));
            others.filter_map(|(_, text)| json::parse(text).ok()).for_each(|object| add(&object));
        })
        .into();
        options.keeps_objects = cluster.policies.covers_workloads;
        let (peers, neighbours, condensed) = Company::new(&manifests, &running, &options, &cluster).gather()?;
        (cluster.peers, cluster.neighbours) = (peers.into(), neighbours.into());
        let changed = options.what_if.as_ref().map(|change| Changed::new(&cluster, change, &options)).transpose()?;
        // What was worked out for other workloads, or for another cluster, would not follow a change.
        let is_alone = manifests.is_empty() && running.is_empty() && options.earlier.is_none() && changed.is_none();
        let nodes = nodes.filter(|_| is_alone);
        Ok(Self { cluster, options, changed, running, earlier: None, earlier_by_key, nodes, condensed })
    }

    pub(crate) fn condensed(&self) -> Result<api::Condensed, InputError> {
        Ok(api::Condensed { kept: self.condensed.kept.clone(), rest: json::to_raw(&self.condensed.rest)? })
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
    fn new(default_namespace: &'a str, loader: Loader) -> Self {
        Self { loader, default_namespace, any_api: KubeComponent::new(STOCK_VERSION, GateSettings::new()) }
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
            _ => match apiserver::complaint_about(object) {
                Some(complaint) => {
                    self.loader.add_refused(object, self.default_namespace, complaint);
                    Ok(())
                }
                None => self.loader.add_manifest(object, self.default_namespace),
            },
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
