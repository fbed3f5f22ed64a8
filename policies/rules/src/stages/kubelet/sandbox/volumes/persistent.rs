//! Claims, and the PersistentVolumes behind them.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::{ContextKind, Presence};
use crate::model::versions::VersionChange;
use crate::model::{Denial, Example, Outcome, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static TWO_NAMES: Rule = Rule {
    id: "claim-under-two-names",
    source: Source::Kubelet,
    summary: "Two volumes of the pod name one claim, and a kubelet before 1.35 waits for the second for ever.",
    help: "
        The kubelet mounts a claim once, and notes only one of the names that the pod gives it. It then waits for the
        other, so the pod stays in ContainerCreating and no event says why. Declare the claim as one volume, and mount
        that as often as needed.
    ",
    example: Example::pod(
        "
        volumes:
          - {name: data, persistentVolumeClaim: {claimName: shared}}
          - {name: logs, persistentVolumeClaim: {claimName: shared}}  # wrong
        containers:
          - name: app
            image: app
            volumeMounts:
              - {name: data, mountPath: /data, subPath: data}
              - {name: logs, mountPath: /logs, subPath: logs}  # wrong
              - {name: data, mountPath: /logs, subPath: logs}  # right
        ",
    )
    .with_options("kubeletVersion: '1.34'"),
    upstream: Some("kubernetes/pkg/kubelet/volumemanager/volume_manager.go: WaitForAttachAndMount"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const GROUP_ANNOTATION: &str = "pv.beta.kubernetes.io/gid";

/// What a claim volume is bound to, if that is known.
pub(super) fn bound_to<'a>(sync: &PodSync<'a>, volume: &v1::Volume) -> Option<&'a v1::PersistentVolume> {
    let claim = volume.persistent_volume_claim.as_ref()?;
    sync.cluster.objects.volume_of_claim(sync.pod.namespace(), &claim.claim_name)
}

pub(super) fn claim_error(sync: &mut PodSync, volume: &str, claim: &str, field: LazyPath) -> Option<String> {
    let pod = sync.pod;
    // A StatefulSet makes its pods' claims itself.
    let is_made = claim.strip_suffix(pod.name()).and_then(|rest| rest.strip_suffix('-')) == Some(volume);
    let presence =
        if is_made { Presence::WillBeMade } else { sync.presence(ContextKind::PersistentVolumeClaim, claim) };
    if presence == Presence::Assumed {
        sync.assume("PersistentVolumeClaim", claim, field);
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

pub(super) fn check_names(sync: &mut PodSync) {
    if sync.node.kubelet.has(VersionChange::ClaimMayHaveSeveralNames) {
        return;
    }
    let mut names = BTreeMap::new();
    for (index, volume) in sync.pod.used_volumes() {
        let Some(claim) = volume.persistent_volume_claim.as_ref().map(|source| &source.claim_name) else { continue };
        let Some(first) = names.insert(claim, &volume.name) else { continue };
        let message = format!("volumes {first} and {} are both the claim {claim}", volume.name);
        let error = TWO_NAMES.error(path!(spec.volumes[index].persistentVolumeClaim.claimName), message);
        let error = error.consequence("The pod stays in ContainerCreating, and no event says why.");
        sync.stop(Outcome::SandboxError, error.fix(format!("Remove this volume, and mount {first} in its place.")));
        sync.is_reached = false;
    }
}

/// Groups that PersistentVolumes grant by annotation, and that the pod does not have already.
pub(crate) fn extra_groups(sync: &PodSync) -> Vec<i64> {
    let bound = sync.pod.used_volumes().filter_map(|(_, volume)| bound_to(sync, volume));
    let annotated = bound.filter_map(|volume| volume.metadata.annotations.entry_of(GROUP_ANNOTATION));
    let mut groups: BTreeSet<i64> = annotated.filter_map(|group| group.parse().ok()).collect();
    if let Some(context) = &sync.pod.spec.security_context {
        groups.retain(|group| !context.supplemental_groups.items().contains(group));
    }
    groups.into_iter().collect()
}
