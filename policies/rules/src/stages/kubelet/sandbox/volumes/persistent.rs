//! Claims, and the PersistentVolumes behind them.

use super::Field;
use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Presence};
use crate::stages::kubelet::trial::Trial;

const GROUP_ANNOTATION: &str = "pv.beta.kubernetes.io/gid";

/// What a claim volume is bound to, if that is known.
pub(super) fn bound_to<'a>(trial: &Trial<'a>, volume: &v1::Volume) -> Option<&'a v1::PersistentVolume> {
    let claim = volume.persistent_volume_claim.as_ref()?;
    trial.cluster.objects.volume_of_claim(trial.pod.namespace(), &claim.claim_name)
}

pub(super) fn claim_error(trial: &mut Trial, volume: &str, claim: &str, field: Field) -> Option<String> {
    let pod = trial.pod;
    // A StatefulSet makes its pods' claims itself.
    let is_made = claim.strip_suffix(pod.name()).and_then(|rest| rest.strip_suffix('-')) == Some(volume);
    let presence =
        if is_made { Presence::WillBeMade } else { trial.presence(ContextKind::PersistentVolumeClaim, claim) };
    if presence == Presence::Assumed {
        trial.assume("PersistentVolumeClaim", claim, field);
    }
    if presence != Presence::Missing {
        return None;
    }
    Some(format!(
        "Unable to attach or mount volumes: unmounted volumes=[{volume}], unattached volumes=[], failed to process \
         volumes=[{volume}]: error processing PVC {}/{claim}: failed to fetch PVC from API server: \
         persistentvolumeclaims {} not found",
        pod.namespace(),
        quote(claim)
    ))
}

/// Groups that PersistentVolumes grant by annotation, and that the pod does not have already.
pub(crate) fn extra_groups(trial: &Trial) -> Vec<i64> {
    let bound = trial.pod.used_volumes().filter_map(|(_, volume)| bound_to(trial, volume));
    let annotated = bound.filter_map(|volume| volume.metadata.annotations.entry_of(GROUP_ANNOTATION));
    let mut groups: BTreeSet<i64> = annotated.filter_map(|group| group.parse().ok()).collect();
    if let Some(context) = &trial.pod.spec.security_context {
        groups.retain(|group| !context.supplemental_groups.items().contains(group));
    }
    groups.into_iter().collect()
}
