//! Claims that do not exist, or that no volume will be bound to.

use super::Request;
use super::binding::{Binding, ClaimRequest, NoProvisioner, has_all_volumes, holder_of};
use super::unschedulable::refusal;
use crate::base::go::quote;
use crate::base::near_miss;
use crate::base::prelude::*;
use crate::base::words::{counted, some_of};
use crate::cluster::objects::free_volumes::size_of;
use crate::cluster::objects::storage::class_of_volume;
use crate::cluster::{ContextKind, Presence};
use crate::model::pod::claims::{self, UsedClaim};
use crate::model::{Denial, Example, Finding, Rule, Source, Warning};

pub(super) static MISSING: Rule = Rule {
    id: "claim-missing",
    source: Source::Scheduler,
    summary: "The pod names a PersistentVolumeClaim that does not exist.",
    help: "
        The scheduler places no pod whose claim is not there, so it stays Pending. podfate says so only if it knows all
        the claims of the namespace: from `podfate snapshot -n NAME`, or with `--complete`.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
          containers: [{name: app, image: app}]
        ",
    )
    .on("
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: PersistentVolumeClaim}]}}
        ---  # right
        {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}  # right
        "),
    upstream: Some("kubernetes/pkg/scheduler/framework/plugins/volumebinding/volume_binding.go: podHasPVCs"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) static UNBOUND: Rule = Rule {
    id: "claim-unbound",
    source: Source::Scheduler,
    summary: "No class makes a volume for a claim of the pod, and no volume that exists fits it.",
    help: "
        A claim gets its volume from its StorageClass, or from the default one if it names none. If there is no such
        class, or it has no provisioner, a free PersistentVolume must match the claim's class, size, access modes and
        volume mode. Each replica of a StatefulSet needs one of its own. Until then the pod stays Pending, with
        `pod has unbound immediate PersistentVolumeClaims`.

        A volume whose `claimRef` has a `uid` is kept for that very claim, not for a new one of its name. A class with
        `WaitForFirstConsumer` waits for the scheduler, which never sees a pod that has a `nodeName`.
    ",
    example: Example::pod(
        "
        volumes:
          - name: scratch
            ephemeral:
              volumeClaimTemplate:
                spec:
                  accessModes: [ReadWriteOnce]
                  resources: {requests: {storage: 1Gi}}
                  storageClassName: gp2  # wrong
                  storageClassName: gp3  # right
        containers: [{name: app, image: app}]
        ",
    )
    .on("
        {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: gp3}, provisioner: ebs.csi.aws.com}
        ---
        {apiVersion: podfate.dev/v1alpha1, kind: Inventory, spec: {complete: [{kind: StorageClass}]}}
        "),
    upstream: Some("kubernetes/pkg/controller/volume/persistentvolume/pv_controller.go: syncUnboundClaim"),
    denial: Denial::Never,
    warning: Warning::Always,
};

const FREE_IT: &str = "If the claim is meant to have that volume, take the old claim out of its claimRef.";

/// The most replicas whose claims are looked for.
const MOST_REPLICAS: u32 = 1000;

pub(super) fn check(request: Request) -> Vec<Finding> {
    let mut used = claims::used(request.workload, request.pod);
    // The largest choose first, so that a small claim does not take the only large volume.
    used.sort_by_cached_key(|used| ClaimRequest::of(request, used, &used.name).map(|wanted| -wanted.size()));
    let (mut taken, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let distinct = used.iter().filter(|used| seen.insert(&used.name));
    distinct.filter_map(|used| check_claim(request, used, &mut taken)).collect()
}

/// The same for a pod that names its node. The kubelet reports a claim that is missing.
pub(super) fn check_without_scheduler(request: Request) -> Vec<Finding> {
    let Request { workload, pod, cluster } = request;
    if workload.is_stored() {
        return Vec::new();
    }
    // The kubelet waits only for the volumes that a container uses.
    let is_needed = |used: &UsedClaim| pod.used_volumes().any(|(_, volume)| volume.name == used.volume);
    let waits_for_scheduler = |used: &UsedClaim| {
        let wanted = ClaimRequest::of(request, used, &used.name).filter(|it| it.is_new)?;
        let (Binding::Made(class, _) | Binding::Static(class, _)) = wanted.binding(request, &used.name) else {
            return None;
        };
        cluster.objects.storage_classes.get(class).filter(|it| it.waits_for_a_node() && !wanted.has_node)?;
        let message =
            format!("claim {} stays unbound: class {class} waits for the scheduler to pick a node", used.name);
        let error = UNBOUND.error(path!(spec.nodeName), message);
        Some(error.fix("Select the node by its label kubernetes.io/hostname, in place of nodeName."))
    };
    let mut taken = BTreeSet::new();
    let needed = claims::used(workload, pod).into_iter().filter(is_needed);
    let errors =
        needed.filter_map(|used| waits_for_scheduler(&used).or_else(|| check_claim(request, &used, &mut taken)));
    let effect = "The pod stays in ContainerCreating.";
    errors.filter(|error| *error.rule == UNBOUND).map(|error| error.reason("FailedMount").consequence(effect)).collect()
}

/// Finds why one claim gets no volume. `taken` are the volumes that the workload's other claims need.
fn check_claim<'a>(request: Request<'a>, used: &UsedClaim<'a>, taken: &mut BTreeSet<&'a str>) -> Option<Finding> {
    let Request { pod, cluster, .. } = request;
    if used.template.is_none()
        && cluster.presence(ContextKind::PersistentVolumeClaim, pod.namespace(), &used.name) == Presence::Missing
    {
        let finding =
            refusal(&MISSING, used.source.clone(), format!("persistentvolumeclaim {} not found", quote(&used.name)));
        let known = cluster.objects.claims.names_near(pod.namespace(), &used.name).into_iter();
        let meant = near_miss::nearest(&used.name, known).map(|meant| format!("Did you mean {meant}?"));
        return Some(
            finding.of_failed_lookup().fix(meant.unwrap_or_else(|| "Create the claim, or correct its name.".into())),
        );
    }
    let names = names_in_all_replicas(request, used);
    names.iter().zip(0..).find_map(|(name, served)| {
        let Fault { cause, fix, lacks_class } = fault(request, ClaimRequest::of(request, used, name)?, name, taken)?;
        let others = if served > 0 {
            format!(" after {} of {}", counted(served, "replica"), names.len())
        } else {
            String::new()
        };
        let error = refusal(&UNBOUND, used.source.clone(), format!("claim {name} stays unbound{others}: {cause}"));
        let error = error.fix(fix).sparing_first_pod(served > 0);
        Some(if lacks_class { error.of_failed_lookup() } else { error })
    })
}

fn names_in_all_replicas(Request { workload, .. }: Request, used: &UsedClaim) -> Vec<String> {
    let replicas = if used.template.is_some() { workload.replicas().clamp(1, MOST_REPLICAS) } else { 1 };
    let is_of_a_set = used.source.below(&path!(spec.volumeClaimTemplates)).is_some();
    let name = |replica| {
        let ordinal = i64::from(workload.spec.ordinals.start) + i64::from(replica);
        if is_of_a_set { format!("{}-{}-{ordinal}", used.volume, workload.name) } else { used.name.clone() }
    };
    (0..replicas).map(name).collect()
}

/// Why one claim gets no volume, and what to do.
struct Fault {
    cause: String,
    fix: String,
    /// Whether the StorageClass that it names does not exist.
    lacks_class: bool,
}

fn fault<'a>(
    request: Request<'a>,
    wanted: ClaimRequest<'a>,
    name: &str,
    taken: &mut BTreeSet<&'a str>,
) -> Option<Fault> {
    let fault = |cause, fix| Fault { cause, fix, lacks_class: false };
    let (class, why) = match wanted.binding(request, name) {
        Binding::Static(class, why) if has_all_volumes(request, why) => (class, why),
        Binding::ToMissing(volume) => {
            return Some(fault(
                format!("its volume {volume} does not exist"),
                "Create it, or remove volumeName.".into(),
            ));
        }
        Binding::ToTaken(volume, holder) => {
            let (volume, namespace, holder) =
                (volume.metadata.name.text(), holder.namespace.text(), holder.name.text());
            let cause = format!("volume {} already bound to a different claim: {namespace}/{holder}", quote(volume));
            return Some(fault(cause, FREE_IT.into()));
        }
        // Nothing is compared where the volume is promised to the claim.
        Binding::To(volume) if wanted.is_new && holder_of(volume).is_none() => {
            let class = wanted.effective_class(request.cluster).filter(|class| *class != class_of_volume(volume));
            if let Some(class) = class.filter(|class| wanted.class.is_none() && !class.is_empty()) {
                let cause = format!(
                    "it gets the default class {class}, which its volume {} lacks",
                    volume.metadata.name.text()
                );
                return Some(fault(cause, format!("Set storageClassName to {}.", quote(class_of_volume(volume)))));
            }
            let has_other_class = class.is_some();
            let misfit = wanted.misfit(volume).or(has_other_class.then_some("has another class"))?;
            let cause = format!("its volume {} {misfit}", volume.metadata.name.text());
            return Some(fault(cause, "Make the claim and the volume agree.".into()));
        }
        _ => return None,
    };
    let is_left = |volume: &&v1::PersistentVolume| !taken.contains(volume.metadata.name.text());
    let rank = |volume: &&'a v1::PersistentVolume| (size_of(volume), &volume.metadata.name);
    let smallest = wanted.fitting(request.cluster, class).filter_map(|lot| lot.iter().map(|it| &**it).find(is_left));
    if let Some(volume) = smallest.min_by_key(rank) {
        taken.insert(volume.metadata.name.text());
        return None;
    }
    let lots = request.cluster.objects.free_volumes().lots(class, None).into_iter();
    let nearest = lots.filter_map(|lot| lot.iter().map(|it| &**it).rfind(is_left)).max_by_key(rank);
    let misfit = nearest
        .and_then(|volume| Some(format!("the free volume {} {}", volume.metadata.name.text(), wanted.misfit(volume)?)));
    let has_volumes = request.cluster.objects.free_volumes().has_class(class);
    let add_volume = || "Add a PersistentVolume that fits, or ask for a class that makes them.".into();
    let promised = request.cluster.objects.volume_of_claim(request.pod.namespace(), name);
    if let Some(volume) = promised.filter(|volume| wanted.misfit(volume).is_none()) {
        let cause = format!("volume {} is kept for an earlier claim of this name", volume.metadata.name.text());
        return Some(fault(cause, FREE_IT.into()));
    }
    Some(match (misfit, why) {
        (Some(misfit), _) => fault(misfit, add_volume()),
        (None, NoProvisioner::ClassIsMissing) if !has_volumes => {
            let cause = format!("storageclass.storage.k8s.io {} not found", quote(class));
            Fault { cause, fix: name_a_class(request), lacks_class: true }
        }
        (None, NoProvisioner::NoDefaultClass) => {
            fault("it names no class, and the cluster has no default one".into(), name_a_class(request))
        }
        (None, _) => fault(format!("no volume of class {} is free", quote(class)), add_volume()),
    })
}

fn name_a_class(request: Request) -> String {
    let classes: Vec<&str> = request.cluster.objects.storage_classes.keys().map(String::as_str).collect();
    let first = if classes.is_empty() {
        "Install a StorageClass".into()
    } else {
        format!("Set storageClassName to one of {}", some_of(&classes))
    };
    format!("{first}, or give the PersistentVolume that the claim is meant for.")
}
