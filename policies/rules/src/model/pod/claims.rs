//! The PersistentVolumeClaims that a pod uses.

use super::Pod;
use crate::base::prelude::*;
use crate::model::workload::Owner;

pub(crate) struct UsedClaim<'a> {
    pub name: String,
    /// For a claim that each pod gets of its own: what it is made from.
    pub template: Option<&'a v1::PersistentVolumeClaimSpec>,
    /// Where the workload gives that template, or else the claim's name.
    pub field: FieldPath,
}

/// `pod` is the one that `owner`'s controller makes.
pub(crate) fn used<'a>(owner: &'a Owner, pod: &'a Pod) -> Vec<UsedClaim<'a>> {
    let mut claims = Vec::new();
    for (index, volume) in pod.spec.volumes.items().iter().enumerate() {
        let field = || path!(owner.maker.template, spec.volumes[index]);
        if let Some(template) = volume.ephemeral.as_ref().and_then(|source| source.volume_claim_template.as_ref()) {
            let (name, field) =
                (format!("{}-{}", pod.name(), volume.name), path!(field(), ephemeral.volumeClaimTemplate.spec));
            claims.push(UsedClaim { name, template: Some(&template.spec), field });
        }
        let Some(source) = &volume.persistent_volume_claim else { continue };
        let mut templates = owner.spec.volume_claim_templates.iter().enumerate();
        let (template, field) = match templates.find(|(_, template)| template.metadata.name.text() == volume.name) {
            Some((index, template)) => (Some(&template.spec), path!(spec.volumeClaimTemplates[index].spec)),
            None => (None, path!(field(), persistentVolumeClaim.claimName)),
        };
        claims.push(UsedClaim { name: source.claim_name.clone(), template, field });
    }
    claims
}

pub(crate) fn requested_size(spec: &v1::PersistentVolumeClaimSpec) -> Option<&crate::base::quantity::Quantity> {
    spec.resources.as_ref()?.requests.entry_of("storage")
}
