//! One claim for several replicas, against its access mode.

use super::binding::{Binding, ClaimRequest};
use super::unschedulable::refusal;
use super::{Request, rollout};
use crate::base::prelude::*;
use crate::cluster::{Growth, HOSTNAME_LABEL};
use crate::model::controller::Controller;
use crate::model::pod::claims::{self, UsedClaim};
use crate::model::pod::placement::pod_terms;
use crate::model::rollout::{Pace, way_to_make_room};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static SHARED: Rule = Rule {
    id: "claim-not-shareable",
    source: Source::Scheduler,
    summary: "Several replicas use one claim that only one pod, or one node, may use.",
    help: "
        A `ReadWriteOncePod` claim serves one pod, so the other replicas stay Pending. A `ReadWriteOnce` disk attaches to
        one node, but the scheduler does not know that: a replica that lands on another hangs in ContainerCreating with
        a Multi-Attach error. The first is an error and the second a warning. A single replica gets the warning too if
        a rolling update starts the new pod before the old one has gone.
    ",
    example: Example::manifest(
        "
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 2  # wrong
          replicas: 1  # right
          selector: {matchLabels: {app: web}}
          template:
            metadata: {labels: {app: web}}
            spec:
              volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
              containers: [{name: app, image: app}]
        ---
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {name: data}
        spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
        ",
    ),
    upstream: Some("kubernetes/pkg/scheduler/framework/plugins/volumerestrictions/volume_restrictions.go: Filter"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const FIX: &str = "Give each replica a claim of its own, as a StatefulSet does, or use ReadWriteMany.";

pub(super) fn check(request: Request) -> Vec<Finding> {
    let Request { workload, pod, .. } = request;
    let overlaps = || {
        workload.controller() == Controller::Deployment && Pace::of(workload, 1).is_some_and(Pace::needs_an_extra_pod)
    };
    let check = match workload.replicas() {
        1 if overlaps() => check_handover,
        0 | 1 => return Vec::new(),
        _ => check_claim,
    };
    let shared = claims::used(workload, pod).into_iter().filter(|used| used.template.is_none());
    shared.filter_map(|used| check(request, &used)).collect()
}

/// In a rolling update, the one replica shares its claim with the pod that it replaces.
fn check_handover<'a>(request: Request<'a>, used: &UsedClaim<'a>) -> Option<Finding> {
    let (workload, name) = (request.workload, &used.name);
    let wanted = ClaimRequest::of(request, used, name)?;
    let [mode] = wanted.spec.access_modes.items() else { return None };
    if workload.replaced_pods().is_some_and(|old| claims::used(workload, &old.pod).iter().all(|it| it.name != *name)) {
        return None;
    }
    let cause = format!("the old pod holds the {mode} claim {name}");
    match mode.as_str() {
        "ReadWriteOncePod" => Some(rollout::hang(workload, used.source.clone(), &cause, 0, true)),
        "ReadWriteOnce" if may_be_a_disk(request, &wanted, name) && may_part(request) => {
            let finding = SHARED
                .warning(used.source.clone(), format!("in a rolling update, {cause}"))
                .reason("FailedAttachVolume");
            let effect = "If the new pod lands on another node, it hangs in ContainerCreating, and so does the update.";
            Some(finding.consequence(effect).fix(way_to_make_room(workload)))
        }
        _ => None,
    }
}

fn check_claim<'a>(request: Request<'a>, used: &UsedClaim<'a>) -> Option<Finding> {
    let wanted = ClaimRequest::of(request, used, &used.name)?;
    let [mode] = wanted.spec.access_modes.items() else { return None };
    let message = format!("{} replicas share the {mode} claim {}", request.workload.replicas(), used.name);
    match mode.as_str() {
        "ReadWriteOncePod" => {
            let finding = refusal(&SHARED, used.source.clone(), message).sparing_first_pod(true);
            Some(finding.consequence("All replicas but one stay Pending.").fix(FIX))
        }
        "ReadWriteOnce" if may_be_a_disk(request, &wanted, &used.name) && may_part(request) => {
            let finding = SHARED.warning(used.source.clone(), message).reason("FailedAttachVolume");
            Some(finding.consequence("A replica on another node than the first hangs in ContainerCreating.").fix(FIX))
        }
        _ => None,
    }
}

/// Whether the volume may be an attached disk. Nothing enforces the access mode of a volume that is not attached.
fn may_be_a_disk<'a>(request: Request<'a>, wanted: &ClaimRequest<'a>, name: &str) -> bool {
    let volumes = match wanted.binding(request, name) {
        Binding::To(volume) => vec![volume],
        Binding::Static(class, _) => {
            wanted.fitting(request.cluster, class).filter_map(|lot| Some(&**lot.first()?)).collect()
        }
        _ => Vec::new(),
    };
    volumes.is_empty() || volumes.iter().any(|volume| volume.spec.as_ref().is_none_or(is_a_disk))
}

fn is_a_disk(spec: &v1::PersistentVolumeSpec) -> bool {
    let is_on_one_node = spec
        .node_affinity
        .iter()
        .flat_map(|it| &it.required)
        .flat_map(|it| &it.node_selector_terms)
        .any(|term| term.match_expressions.items().iter().any(|it| it.key == HOSTNAME_LABEL));
    spec.host_path.is_none() && spec.local.is_none() && spec.nfs.is_none() && !is_on_one_node
}

/// Whether replicas may land on different nodes.
fn may_part(Request { pod, cluster, .. }: Request) -> bool {
    let is_one_node = matches!(&cluster.pools[..], [only] if only.count == 1 && only.growth == Growth::Unstated);
    let stay_together =
        pod_terms(pod).iter().any(|it| !it.is_anti && it.weight.is_none() && it.term.topology_key == HOSTNAME_LABEL);
    !is_one_node && !stay_together && pod.spec.node_selector.entry_of(HOSTNAME_LABEL).is_none()
}
