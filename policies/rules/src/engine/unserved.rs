//! An object that makes no pod has a result only if the control plane may not serve it, since that stops its release.

use serde_json::Value;

use super::release::Release;
use super::waivers::{Subject, Waivers};
use super::{Fleet, Workload, failing};
use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::versions::apis;
use crate::stages::apiserver;

impl Fleet {
    /// `cluster` is this fleet's own, or a supposed one.
    pub(super) fn judge_version(&self, object: &Value, release: &Release, cluster: &Cluster) -> Option<Workload> {
        let text = |path| json::text_at(object, path);
        let (kind, name) = (text("kind"), text("metadata.name"));
        // A stored object shows the version in which it was read, and is kept through an upgrade.
        let finding =
            apiserver::unserved_kind(text("apiVersion"), kind, cluster).filter(|_| text("metadata.uid").is_empty())?;
        let (mut findings, ((), open)) = (vec![finding], release.unresolved.read(object, |_| Ok(())).ok()?);
        if open.sift(&mut findings) {
            findings = open.findings();
        }
        let namespace = match text("metadata.namespace") {
            _ if !apis::is_namespaced(kind) => "",
            "" => self.options.namespace(),
            given => given,
        };
        let mut waivers = Waivers::configured(&self.options, &Subject { kind, namespace, name });
        findings.extend(
            waivers.add_annotated(&json::read_field(object, path!(metadata)).unwrap_or_default(), &FieldPath::ROOT),
        );
        waivers.apply(&mut findings);
        let verdict = failing::verdict(&[], &findings);
        Some(Workload {
            kind: kind.into(),
            namespace: namespace.into(),
            name: name.into(),
            verdict,
            findings,
            pools: Vec::new(),
        })
    }
}
