//! A static pod has no API server behind it, so it may not name API objects.

use crate::base::prelude::*;
use crate::model::pod::volumes::projections;
use crate::model::pod::{Pod, references};
use crate::model::versions::Gate;
use crate::model::{Denial, Example, Outcome, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static REFERENCE: Rule = Rule {
    id: "static-pod-reference",
    source: Source::Kubelet,
    summary: "A static pod names a ConfigMap, a Secret or another API object, so from 1.34 the kubelet does not run it.",
    help: "
        The kubelet refuses the manifest when it reads it, and says so only in its own log. No pod appears, and one that
        ran before the upgrade is gone. Put the data in a file on the node, and mount that with a hostPath volume.
    ",
    example: Example::manifest(
        "
        apiVersion: v1
        kind: Pod
        metadata: {name: etcd, annotations: {kubernetes.io/config.source: file}}
        spec:
          containers:
            - name: etcd
              image: etcd
              envFrom: [{configMapRef: {name: settings}}]  # wrong
        ",
    ),
    upstream: Some("kubernetes/pkg/kubelet/config/common.go: tryDecodeSinglePod"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync) {
    let pod = sync.pod;
    let is_static = pod.is_static() || pod.is_from_static_source();
    if !is_static || !sync.node.kubelet.enables(Gate::PreventStaticPodAPIReferences) {
        return;
    }
    if let Some((resource, field)) = first_reference(pod) {
        let finding = REFERENCE.error(field, format!("static pods may not reference {resource}"));
        let finding = finding.consequence("The kubelet ignores the manifest, and only its log says so.");
        sync.is_reached = false;
        sync.stop(Outcome::Rejected, finding.fix("Put the data in a file on the node, and mount it with a hostPath."));
    }
}

fn first_reference(pod: &Pod) -> Option<(&'static str, FieldPath)> {
    if pod.spec.service_account_name.given().is_some() {
        return Some(("serviceaccounts", path!(spec.serviceAccountName)));
    }
    if let Some((_, field)) = references::secrets(pod).into_iter().next() {
        return Some(("secrets", field));
    }
    if let Some((_, field)) = references::config_maps(pod).into_iter().next() {
        return Some(("configmaps", field));
    }
    if !pod.spec.resource_claims.items().is_empty() {
        return Some(("resourceclaims", path!(spec.resourceClaims)));
    }
    let mut volumes = pod.spec.volumes.items().iter().enumerate();
    volumes.find_map(|(index, volume)| Some((resource_behind(volume)?, path!(spec.volumes[index]))))
}

fn resource_behind(volume: &v1::Volume) -> Option<&'static str> {
    let projects = |is_it: fn(&v1::VolumeProjection) -> bool| projections(volume).iter().any(is_it);
    let resources = [
        (volume.csi.is_some(), "csidrivers (via CSI volumes)"),
        (volume.persistent_volume_claim.is_some(), "persistentvolumeclaims"),
        (volume.ephemeral.is_some(), "persistentvolumeclaims (via ephemeral volumes)"),
        (projects(|part| part.service_account_token.is_some()), "serviceaccounts (via projected volumes)"),
        (projects(|part| part.cluster_trust_bundle.is_some()), "clustertrustbundles"),
        (projects(|part| part.pod_certificate.is_some()), "podcertificates"),
    ];
    resources.into_iter().find(|(is_used, _)| *is_used).map(|(_, resource)| resource)
}
