//! The validation of the objects that pods depend on: ConfigMaps, Secrets, Services and claims.

mod data;
mod service;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::errors::{Errors, ValueCheck};
use super::{claims, metadata};
use crate::base::prelude::*;
use crate::base::{json, names};
use crate::cluster::ContextKind::{self, ConfigMap, PersistentVolumeClaim, Secret, Service};
use crate::model::Finding;

/// The API server's first complaint about an object that is about to be applied, if it has one.
pub(crate) fn complaint(object: &Value) -> Option<String> {
    let kind =
        ContextKind::of(object).filter(|kind| matches!(kind, ConfigMap | PersistentVolumeClaim | Secret | Service))?;
    let own: ObjectMeta = json::read_field(object, path!(metadata)).ok()?;
    if own.uid.given().is_some() {
        return None;
    }
    let (mut findings, root) = (Vec::new(), FieldPath::ROOT);
    // Only the messages are used, so any area serves.
    let errors = &mut Errors::new(&metadata::AREA, &root, &mut findings);
    let name_flaw: ValueCheck = if kind == Service { names::dns_label } else { names::dns_subdomain };
    own.name.given().into_iter().for_each(|name| errors.format(name, name_flaw, || path!(metadata.name)));
    metadata::check_labels_and_annotations(&own, &|| path!(metadata), errors);
    match kind {
        ConfigMap => data::check_config_map(object, errors),
        Secret => data::check_secret(object, errors),
        Service => service::check(&json::read_field(object, path!(spec)).ok()?, errors),
        _ => claims::check_spec(&json::read_field(object, path!(spec)).ok()?, &|| path!(spec), errors),
    }
    // A variable such as `${SIZE}` may yet be filled in, and SOPS may have encrypted any value.
    let is_final = |finding: &Finding| !["${", "ENC["].iter().any(|mark| finding.message.contains(mark));
    findings.into_iter().find(is_final).map(|finding| finding.message)
}
