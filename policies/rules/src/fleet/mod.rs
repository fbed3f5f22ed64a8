//! Workloads against a whole cluster: the pod that each makes, the pools that it reaches, and the verdict.

pub(crate) mod candidate;
pub(crate) mod controllers;
mod explanation;
mod judge;
pub(crate) mod scheduling;
pub(crate) mod waivers;
pub(crate) mod what_if;

use core::borrow::Borrow;

use serde_json::Value;

pub(crate) use candidate::Candidate;
pub(crate) use explanation::about_pod;
pub(crate) use scheduling::Site;

use crate::cluster::{Cluster, Loader};
use crate::options::Options;
use crate::prelude::*;
use crate::report::{InputError, PoolSummary, Workload};
use crate::{advice, json};

/// A cluster's description, read once and asked often.
pub struct Fleet {
    pub(crate) cluster: Cluster,
    pub(crate) options: Options,
    /// The cluster after `options.whatIf`.
    changed: Option<Cluster>,
}

impl Fleet {
    pub fn load(cluster: &[String], manifests: &[String], options: &str) -> Result<Self, InputError> {
        let options = if options.trim().is_empty() { Ok(Value::Null) } else { json::parse(options) };
        let parse = |text: &String| json::parse(text);
        Self::from_values(
            cluster.iter().map(parse),
            manifests.iter().map(parse),
            &options.map_err(|error| error.within("options"))?,
        )
    }

    /// Takes iterators so that only one object at a time has to be held as a tree.
    pub(crate) fn from_values<V: Borrow<Value>>(
        cluster: impl Iterator<Item = Result<V, InputError>>,
        manifests: impl Iterator<Item = Result<V, InputError>>,
        options: &Value,
    ) -> Result<Self, InputError> {
        let options = Options::read(options)?;
        waivers::validate(&options.waivers)?;
        let mut loader = Loader::default();
        for (index, object) in cluster.enumerate() {
            let added = object.and_then(|object| loader.add(object.borrow(), &options));
            added.map_err(|error| error.in_item("cluster", index))?;
        }
        for object in manifests.flatten() {
            // `check` reports an unreadable manifest, which must not hide the others' results.
            _ = loader.add_manifest(object.borrow(), &options);
        }
        let cluster = loader.finish(&options);
        let changed = options.what_if.as_ref().map(|change| what_if::apply(change, &cluster)).transpose()?;
        Ok(Self { cluster, options, changed })
    }

    pub(crate) fn with_cluster(&self, cluster: Cluster) -> Self {
        Self { cluster, options: self.options.clone(), changed: None }
    }

    pub fn pools(&self) -> Vec<PoolSummary> {
        let summary = |pool: &crate::cluster::Pool| PoolSummary {
            name: pool.name.clone(),
            count: pool.count,
            os: pool.machine.os.name().into(),
            kubelet_version: pool.machine.kubelet.version.to_string(),
            findings: advice::node::findings(&pool.machine),
        };
        self.cluster.pools.iter().map(summary).collect()
    }

    /// `None` if the object makes no pod.
    pub fn check(&self, object: &str) -> Result<Option<Workload>, InputError> {
        self.workload(&json::parse(object)?)
    }

    pub(crate) fn workload(&self, object: &Value) -> Result<Option<Workload>, InputError> {
        Ok(self
            .candidate(object)?
            .filter(|candidate| !candidate.has_finished())
            .map(|candidate| self.judge(&candidate)))
    }

    /// The pod that `object` makes, as the API server would store it. `None` if it makes none.
    pub(crate) fn candidate(&self, object: &Value) -> Result<Option<Candidate>, InputError> {
        Ok(Candidate::read(object, &self.options)?.map(|candidate| candidate.stored(&self.cluster, &self.options)))
    }

    pub(crate) fn judge(&self, candidate: &Candidate) -> Workload {
        judge::workload(candidate, &self.cluster, &self.options)
    }
}
