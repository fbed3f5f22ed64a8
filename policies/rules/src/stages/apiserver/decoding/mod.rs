//! What stops an object before the API server validates it: its version, its unknown fields and its repeated keys.

mod duplicates;
mod misspelt;
mod reason;
mod served;
mod unknown_fields;

use serde_json::Value;

use crate::base::json;
use crate::base::prelude::*;
use crate::cluster::Cluster;
use crate::model::pod::Pod;
use crate::model::versions::NEWEST_MINOR;
use crate::model::workload::WorkloadObject;
use crate::model::written::{Applier, Written};
use crate::model::{Finding, Rule, Sink};

pub(super) const RULES: &[&Rule] =
    &[&duplicates::REPEATED, &misspelt::MISSPELT, &served::NOT_SERVED, &unknown_fields::UNKNOWN];

/// Finds what fails to decode.
///
/// The findings' fields start at the workload. A custom kind has a schema of its own, which podfate does not know.
pub(super) fn check(workload: &WorkloadObject, template: &Pod, cluster: &Cluster) -> Vec<Finding> {
    let is_built_in = workload.source.kind.is_some_and(|kind| kind.is_built_in());
    let applier = workload.written.applier.filter(|_| is_built_in && !template.is_from_static_source());
    let mut findings = check_fields(&workload.written, applier, cluster);
    findings.extend(applier.into_iter().flat_map(|applier| duplicates::check(workload, template, applier)));
    findings
}

/// Reports what stops an object that makes no pod.
pub(crate) fn decode_other(object: &Value, applier: Applier, cluster: &Cluster, sink: &mut Sink) {
    const EFFECT: &str = "The API server refuses the object, so its pods have to do without it.";
    if let Some(finding) = served::check(json::text_at(object, "apiVersion"), json::text_at(object, "kind"), cluster) {
        return sink.extend_workload([finding]);
    }
    let findings = check_fields(&Written::of_other(object), Some(applier), cluster).into_iter();
    sink.extend_workload(
        findings.map(|finding| if finding.is_error() { finding.consequence(EFFECT) } else { finding }),
    );
}

/// Finds unknown fields. Without an `applier`, the server's schema has no say.
fn check_fields(written: &Written, applier: Option<Applier>, cluster: &Cluster) -> Vec<Finding> {
    let server = cluster.api.version;
    let has_schema = applier.is_some() && server.minor <= NEWEST_MINOR;
    let is_refused = has_schema && applier != Some(Applier::Helm);
    let mut findings: Vec<Finding> = misspelt::check(written, server, is_refused).collect();
    if has_schema {
        findings.extend(unknown_fields::check(written, is_refused, cluster));
    }
    findings
}
