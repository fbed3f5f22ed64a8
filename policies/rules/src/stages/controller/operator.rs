//! What an operator fills in before it makes a pod of its template.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::base::prelude::*;
use crate::model::kinds::group_of;
use crate::model::operators::KNATIVE;
use crate::model::pod::Pod;
use crate::model::workload::WorkloadObject;

const KNATIVE_PORT: i32 = 8080;

pub(super) fn complete(template: &mut Pod, workload: &WorkloadObject) {
    if group_of(&workload.api_version) == KNATIVE {
        for (index, container) in template.containers_mut().enumerate() {
            complete_for_knative(container, index);
        }
    }
    // How the operator names these claims is its own affair, so a volume of no known kind stands in.
    for name in workload.spec.volume_claim_templates.iter().map(|claim| claim.metadata.name.text()) {
        if template.volume(name).is_none() {
            let csi = Some(v1::CSIVolumeSource { driver: "claim-template".into(), ..v1::CSIVolumeSource::default() });
            template.spec.volumes.get_or_insert_default().push(v1::Volume {
                name: name.into(),
                csi,
                ..v1::Volume::default()
            });
        }
    }
}

fn complete_for_knative(container: &mut v1::Container, index: usize) {
    if container.name.is_empty() {
        container.name = format!("user-container-{index}");
    }
    let probes = [&mut container.liveness_probe, &mut container.readiness_probe, &mut container.startup_probe];
    for probe in probes.into_iter().flatten() {
        if probe.exec.is_none() && probe.http_get.is_none() && probe.grpc.is_none() {
            probe.tcp_socket.get_or_insert_default();
        }
        let ports =
            probe.http_get.iter_mut().map(|it| &mut it.port).chain(probe.tcp_socket.iter_mut().map(|it| &mut it.port));
        ports.filter(|port| **port == IntOrString::Int(0)).for_each(|port| *port = IntOrString::Int(KNATIVE_PORT));
    }
}
