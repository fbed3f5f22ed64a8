//! The PersistentVolumeClaims that a pod uses.

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use super::Pod;
use crate::base::prelude::*;
use crate::model::workload::WorkloadObject;

pub(crate) struct UsedClaim<'a> {
    pub name: String,
    /// What the claim is made from, if each pod gets one of its own.
    pub template: Option<&'a v1::PersistentVolumeClaimSpec>,
    /// The template's metadata.
    pub metadata: Option<&'a ObjectMeta>,
    /// The pod's volume.
    pub volume: &'a str,
    /// Where the pod, or else its StatefulSet, has that volume.
    pub source: FieldPath,
    /// Where the workload gives that template, or else the claim's name.
    pub field: FieldPath,
}

/// The claims that a pod uses. `pod` is the one that `workload`'s controller makes.
pub(crate) fn used<'a>(workload: &'a WorkloadObject, pod: &'a Pod) -> Vec<UsedClaim<'a>> {
    let mut claims = Vec::new();
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        let field = || path!(workload.source.template, spec.volumes[index]);
        if let Some(template) = volume.ephemeral.as_ref().and_then(|source| source.volume_claim_template.as_ref()) {
            let (name, field) =
                (format!("{}-{}", pod.name(), volume.name), path!(field(), ephemeral.volumeClaimTemplate.spec));
            let (metadata, source) = (template.metadata.as_ref(), path!(spec.volumes[index].ephemeral));
            claims.push(UsedClaim {
                name,
                template: Some(&template.spec),
                metadata,
                volume: &volume.name,
                source,
                field,
            });
        }
        let Some(source) = &volume.persistent_volume_claim else { continue };
        let mut templates = workload.spec.volume_claim_templates.iter().enumerate();
        let (name, volume) = (source.claim_name.clone(), volume.name.as_str());
        claims.push(if let Some((index, template)) = templates.find(|(_, it)| it.metadata.name.text() == volume) {
            let (metadata, field) = (Some(&template.metadata), path!(spec.volumeClaimTemplates[index].spec));
            UsedClaim { name, template: Some(&template.spec), metadata, volume, source: field.clone(), field }
        } else {
            let source = path!(spec.volumes[index].persistentVolumeClaim.claimName);
            UsedClaim {
                name,
                template: None,
                metadata: None,
                volume,
                source,
                field: path!(field(), persistentVolumeClaim.claimName),
            }
        });
    }
    claims
}

pub(crate) fn requested_size(spec: &v1::PersistentVolumeClaimSpec) -> Option<&crate::base::quantity::Quantity> {
    spec.resources.as_ref()?.requests.entry_of("storage")
}
