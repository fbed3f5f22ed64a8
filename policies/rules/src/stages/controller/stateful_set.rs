//! A StatefulSet's pod has an ordinal, a host name and claims of its own.

use super::{TEMPLATE_HASH, label};
use crate::base::prelude::*;
use crate::model::pod::Pod;
use crate::model::workload::Owner;

const POD_NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
const REVISION_LABEL: &str = "controller-revision-hash";

/// The last one, which gives the longest name.
fn ordinal(set: &Owner) -> i64 {
    i64::from(set.spec.ordinals.start) + i64::from(set.replicas().max(1)) - 1
}

pub(super) fn add_claims(pod: &mut Pod, set: &Owner) {
    for claim in set.spec.volume_claim_templates.iter().map(|claim| claim.metadata.name.text()) {
        let claim_name = format!("{claim}-{}-{}", set.name, ordinal(set));
        let source = v1::PersistentVolumeClaimVolumeSource { claim_name, read_only: None };
        let volume = v1::Volume { name: claim.into(), persistent_volume_claim: Some(source), ..v1::Volume::default() };
        let volumes = pod.spec.volumes.get_or_insert_default();
        match volumes.iter_mut().find(|own| own.name == claim) {
            Some(own) => *own = volume,
            None => volumes.push(volume),
        }
    }
}

pub(super) fn give_identity(pod: &mut Pod, set: &Owner) {
    let name = format!("{}-{}", set.name, ordinal(set));
    label(pod, POD_NAME_LABEL, &name);
    label(pod, "apps.kubernetes.io/pod-index", &ordinal(set).to_string());
    label(pod, REVISION_LABEL, &format!("{}-{TEMPLATE_HASH}", set.name));
    pod.spec.subdomain = Some(set.spec.service_name.clone());
    pod.spec.hostname = Some(name.clone());
    pod.metadata.name = Some(name);
}

pub(super) fn origin(field: &FieldPath) -> Option<FieldPath> {
    if *field == path!(spec.subdomain) {
        return Some(path!(spec.serviceName));
    }
    if field.below(&path!(spec.volumeClaimTemplates)).is_some() {
        return Some(field.clone());
    }
    let from_name =
        [path!(spec.hostname), path!(metadata.labels[REVISION_LABEL]), path!(metadata.labels[POD_NAME_LABEL])];
    from_name.contains(field).then(|| path!(metadata.name))
}
