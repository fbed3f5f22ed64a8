//! Objects that a pod depends on, and that the API server refuses.

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::cluster::ContextKind::{self, ConfigMap, PersistentVolumeClaim, Secret, Service};
use crate::cluster::{Cluster, Presence};
use crate::model::pod::{Pod, references};
use crate::model::{Denial, Example, Rule, Sink, Source, Warning};

pub(super) static REFUSED: Rule = Rule {
    id: "object-refused",
    source: Source::ApiServer,
    summary: "The API server refuses a ConfigMap, Secret or claim that the pod names, or a Service that selects it.",
    help: "
        `kubectl apply` goes on with the other objects, and Helm fails the release. podfate takes the object to be
        missing, unless the cluster files have an earlier version. If the pod cannot start without it, another finding
        says so. Correct the object.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: web}
        spec:
          containers: [{name: app, image: app, envFrom: [{configMapRef: {name: settings}}]}]
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: settings}
        data: {log level: debug}  # wrong
        data: {LOG_LEVEL: debug}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/apis/core/validation/validation.go: ValidateConfigMap"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(crate) fn check(pod: &Pod, cluster: &Cluster, sink: &mut Sink) {
    let (refused, namespace) = (&cluster.objects.refused, pod.namespace());
    if refused.is_empty() {
        return;
    }
    let claims = pod.spec.volumes.items().iter().enumerate().filter_map(|(index, volume)| {
        Some((volume.persistent_volume_claim.as_ref()?.claim_name.as_str(), path!(spec.volumes[index])))
    });
    let selects = |labels: &Labels| {
        !labels.is_empty() && labels.iter().all(|(key, value)| pod.metadata.labels.entry_of(key) == Some(value))
    };
    let services = refused.all_in(Service, namespace).filter(|(_, service)| selects(&service.selector));
    let named: [(ContextKind, Vec<references::Reference>); 4] = [
        (ConfigMap, references::config_maps(pod)),
        (Secret, references::secrets(pod)),
        (PersistentVolumeClaim, claims.collect()),
        (Service, services.map(|(name, _)| (name.as_str(), path!(metadata.labels))).collect()),
    ];
    let mut seen = BTreeSet::new();
    for (kind, (name, field)) in named.into_iter().flat_map(|(kind, all)| all.into_iter().map(move |it| (kind, it))) {
        let Some(refusal) = refused.get(kind, namespace, name).filter(|_| seen.insert((kind, name))) else { continue };
        let effect = match cluster.presence(kind, namespace, name) {
            Presence::Missing => "The object is not made, so the pod has to do without it.",
            _ => "The object is not changed, so the pod gets what the cluster has.",
        };
        let message = format!("{} {} is invalid: {}", kind.name(), quote(name), refusal.complaint);
        let finding = REFUSED.warning(field, message).reason("Invalid").consequence(effect);
        sink.extend([finding.of_failed_lookup().fix(format!("Correct the {}.", kind.name()))]);
    }
}
