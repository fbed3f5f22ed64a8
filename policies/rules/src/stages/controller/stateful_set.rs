//! A StatefulSet's pod has an ordinal, a host name and claims of its own.

use serde::Deserialize;

use super::{TEMPLATE_HASH, label};
use crate::base::prelude::*;
use crate::cluster::kinds::Metadata;
use crate::model::pod::Pod;

const POD_NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
const REVISION_LABEL: &str = "controller-revision-hash";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Spec {
    replicas: Option<i32>,
    ordinals: BTreeMap<String, i32>,
    service_name: String,
    volume_claim_templates: Vec<Claim>,
}

#[derive(Deserialize)]
struct Claim {
    #[serde(default)]
    metadata: Metadata,
}

/// Makes the pod of the last ordinal, which has the longest name, and returns that name.
pub(super) fn give_identity(pod: &mut Pod, set: &str, spec: &Spec) -> String {
    let first = i64::from(spec.ordinals.get("start").copied().unwrap_or_default());
    let ordinal = (first + i64::from(spec.replicas.unwrap_or(1).max(1)) - 1).to_string();
    let name = format!("{set}-{ordinal}");
    label(pod, POD_NAME_LABEL, &name);
    label(pod, "apps.kubernetes.io/pod-index", &ordinal);
    label(pod, REVISION_LABEL, &format!("{set}-{TEMPLATE_HASH}"));
    for claim in spec.volume_claim_templates.iter().map(|claim| &claim.metadata.name) {
        let source = v1::PersistentVolumeClaimVolumeSource { claim_name: format!("{claim}-{name}"), read_only: None };
        let volume = v1::Volume { name: claim.clone(), persistent_volume_claim: Some(source), ..v1::Volume::default() };
        let volumes = pod.spec.volumes.get_or_insert_default();
        match volumes.iter_mut().find(|own| own.name == *claim) {
            Some(own) => *own = volume,
            None => volumes.push(volume),
        }
    }
    pod.spec.subdomain = Some(spec.service_name.clone());
    pod.spec.hostname = Some(name.clone());
    name
}

pub(super) fn origin(field: &FieldPath) -> Option<FieldPath> {
    if *field == path!(spec.subdomain) {
        return Some(path!(spec.serviceName));
    }
    let from_name =
        [path!(spec.hostname), path!(metadata.labels[REVISION_LABEL]), path!(metadata.labels[POD_NAME_LABEL])];
    from_name.contains(field).then(|| path!(metadata.name))
}
