//! A probe or hook may name its port. The kubelet looks the name up in that container alone.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::base::go::quote;
use crate::base::prelude::*;
use crate::model::pod::ContainerRef;
use crate::model::pod::actions::actions;
use crate::model::{Denial, Example, Rule, Source, Warning};
use crate::stages::kubelet::pod_sync::PodSync;

pub(crate) static UNDECLARED: Rule = Rule {
    id: "probe-port-undeclared",
    source: Source::Kubelet,
    summary: "A probe or hook names a port that its container does not declare.",
    help: "
        The API server checks only that a port's name is well formed. The kubelet looks it up among the `ports` of the
        same container, and if it is not there the probe never runs. A liveness probe then guards nothing, and a
        readiness probe keeps the pod from ever becoming ready. With such a startup probe the container never counts as
        started, and a `postStart` hook gets its container killed.
    ",
    example: Example::pod(
        "
        containers:
          - name: app
            image: app
            ports: [{name: web, containerPort: 8080}]
            readinessProbe: {httpGet: {port: http}}  # wrong
            readinessProbe: {httpGet: {port: web}}  # right
        ",
    ),
    upstream: Some("kubernetes/pkg/probe/util.go: ResolveContainerPort"),
    denial: Denial::Never,
    warning: Warning::Always,
};

pub(super) fn check(sync: &mut PodSync, container: ContainerRef) {
    for action in actions(container.spec) {
        let http = action.http.map(|it| ("httpGet", &it.port));
        let Some((key, IntOrString::String(name))) = http.or(action.tcp.map(|it| ("tcpSocket", &it.port))) else {
            continue;
        };
        // The kubelet takes a name that is a number for that number.
        if name.parse::<u16>().is_ok() || container.ports.items().iter().any(|port| port.name.text() == name) {
            continue;
        }
        let field = path!(action.path(container).key(key), port);
        let message = format!("container {} declares no port named {}", container.name, quote(name));
        let finding = match action.stops_pod_if_it_errs(sync.pod, container) {
            true => UNDECLARED.error(field, message).reason(action.event_reason()),
            false => UNDECLARED.warning(field, message),
        };
        let finding = finding.consequence(action.effect_of_error(container));
        sync.add(finding.fix("Give the port's number, or declare the name in this container's ports."));
    }
}
