//! Knative Serving, which names the containers and decides their port.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::draft::Draft;
use crate::base::prelude::*;

const DEFAULT_PORT: i32 = 8080;
const MIN_SCALE: [&str; 2] = ["autoscaling.knative.dev/min-scale", "autoscaling.knative.dev/minScale"];

pub(super) fn complete(draft: &mut Draft) {
    let annotations = &draft.pod.metadata.annotations;
    let least = MIN_SCALE.into_iter().find_map(|key| Some((annotations.entry_of(key)?.parse::<i64>().ok()?, key)));
    // A new revision starts a pod even if it may scale to zero.
    if let Some((least @ 1.., key)) = least {
        draft.count(least, path!(spec.template.metadata.annotations[key]));
    }
    let serving = draft.pod.spec.containers.iter_mut().find(|container| !container.ports.items().is_empty());
    let mut port = DEFAULT_PORT;
    if let Some(container) = serving {
        port = container.ports.items().first().map(|it| it.container_port).filter(|port| *port != 0).unwrap_or(port);
        let name = Some("user-port".into());
        container.ports = Some(vec![v1::ContainerPort { name, container_port: port, ..Default::default() }]);
    }
    for (index, container) in draft.pod.containers_mut().enumerate() {
        if container.name.is_empty() {
            container.name = format!("user-container-{index}");
        }
        // The queue proxy takes over every readiness probe that needs no process in the container.
        container.readiness_probe.take_if(|probe| probe.exec.is_none());
        for probe in [&mut container.liveness_probe, &mut container.startup_probe].into_iter().flatten() {
            aim(probe, port);
        }
    }
}

/// Aims a probe that names no port at the serving one.
fn aim(probe: &mut v1::Probe, port: i32) {
    if probe.exec.is_none() && probe.http_get.is_none() && probe.grpc.is_none() {
        probe.tcp_socket.get_or_insert_default();
    }
    let ports =
        probe.http_get.iter_mut().map(|it| &mut it.port).chain(probe.tcp_socket.iter_mut().map(|it| &mut it.port));
    ports.filter(|named| **named == IntOrString::Int(0)).for_each(|named| *named = IntOrString::Int(port));
    probe.grpc.iter_mut().filter(|grpc| grpc.port == 0).for_each(|grpc| grpc.port = port);
}
