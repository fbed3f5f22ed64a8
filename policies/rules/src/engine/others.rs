//! An object that makes no pod has a result only if the API server may refuse it, since that stops its release.

use serde_json::Value;

use super::release::Release;
use super::waivers::Waivers;
use super::workload_id::WorkloadId;
use super::{Fleet, Workload, failing};
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::versions::apis;
use crate::model::{Sink, Stage};
use crate::stages::apiserver;

impl Fleet {
    /// Judges an object that makes no pod. `cluster` is this fleet's own, or a supposed one.
    pub(super) fn judge_other(&self, object: &Value, release: &Release, cluster: &Cluster) -> Option<Workload> {
        let text = |path| json::text_at(object, path);
        // A stored object shows the version in which it was read, and is kept through an upgrade.
        if !text("metadata.uid").is_empty() {
            return None;
        }
        let mut sink = Sink::new(Stage::ApiServer);
        apiserver::decode_other(object, release.applier_of(object), cluster, &mut sink);
        let update = (!self.running.is_empty()).then(|| self.running.update(object, release, &self.options)).flatten();
        sink.extend_workload(update.iter().flat_map(|update| apiserver::update::check(update, cluster)));
        let mut findings = sink.into_findings();
        if findings.is_empty() {
            return None;
        }
        let ((), open) = release.unresolved.read(object, |_| Ok(())).ok()?;
        open.sift(&mut findings);
        if findings.is_empty() {
            findings = open.findings();
        }
        let (kind, name) = (text("kind"), text("metadata.name"));
        let namespace = match text("metadata.namespace") {
            _ if !apis::is_namespaced(kind) => "",
            "" => self.options.namespace(),
            given => given,
        };
        let mut waivers = Waivers::configured(&self.options, &WorkloadId { kind, namespace, name });
        waivers.keep_to(release);
        let metadata = json::read_field(object, path!(metadata)).unwrap_or_default();
        findings.extend(waivers.add_annotated(&metadata, &FieldPath::ROOT));
        waivers.apply(&mut findings);
        let (kind, namespace, name) = (kind.into(), namespace.into(), name.into());
        let novelty = update.map(|update| update.novelty());
        Some(Workload {
            kind,
            namespace,
            name,
            novelty,
            verdict: failing::verdict(&[], &findings),
            findings,
            pools: Vec::new(),
        })
    }
}
